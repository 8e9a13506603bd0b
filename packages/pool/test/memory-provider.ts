import {
  type Agent,
  type Conversation,
  type ConversationSettings,
  type ErrorCode,
  type ErrorContext,
  LlmorchError,
  message,
  type Provider,
  type ToolCall,
  type TurnEvent,
  type TurnRequest,
  type Usage,
} from '@llmorch/protocol';
import { raceWithAbort } from '@llmorch/runtime';

export interface ScriptedTurn extends TurnRequest {
  readonly settings: ConversationSettings;
  readonly agent: MemoryAgent;
  emit(event: TurnEvent): void;
  /** Simulates a tool call that edits `path`, and records it in `effects`. */
  edit(path: string): void;
}

export interface MemoryProviderScript extends Partial<Omit<Provider, 'start' | 'name'>> {
  onStart?(settings: ConversationSettings): unknown;
  onOpen?(agent: MemoryAgent): unknown;
  onTurn?(turn: ScriptedTurn): string | Promise<string>;
  onClose?(agent: MemoryAgent): unknown;
  onStop?(): unknown;
}

export const neverSettles = new Promise<never>(() => {});

export const createError = (code: ErrorCode, context?: ErrorContext) =>
  new LlmorchError(code, message('input.other', { detail: code }), context);

export const createSettings = (cwd: string): ConversationSettings => ({
  cwd,
  permissions: 'read',
  allowCommands: [],
  mcpServers: {},
  trustProject: false,
  timeouts: {},
});

export const createDeferred = <T = void>() => Promise.withResolvers<T>();

export class MemoryAgent implements Agent {
  reusable = true;
  stopped = false;
  respondsToPing = true;
  memoryBytes = 0;
  conversationCount = 0;
  readonly settings: ConversationSettings;
  readonly #script: MemoryProviderScript;
  readonly #exit = createDeferred<LlmorchError | undefined>();
  readonly ended = this.#exit.promise;

  constructor(settings: ConversationSettings, script: MemoryProviderScript = {}) {
    this.settings = settings;
    this.#script = script;
  }

  crash(): LlmorchError {
    const error = createError('crashed');
    this.reusable = false;
    this.#exit.resolve(error);
    return error;
  }

  async open(settings: ConversationSettings): Promise<Conversation> {
    await this.#script.onOpen?.(this);
    const { onTurn = ({ prompt }) => `re: ${prompt}`, onClose } = this.#script;
    const effects: ToolCall[] = [];
    return {
      id: settings.resume ?? `c${++this.conversationCount}`,
      effects,
      turn: async (request) => {
        let usage: Usage = {};
        const emitEvent = (event: TurnEvent) => {
          if (event.type === 'usage') usage = event.usage;
          request.onEvent?.(event);
        };
        const editFile = (path: string) => {
          const tool: ToolCall = { id: path, name: 'Write', kind: 'edit', paths: [path] };
          effects.push(tool);
          emitEvent({ type: 'tool_start', tool });
        };
        const pendingText = (async () =>
          onTurn({ ...request, settings, agent: this, emit: emitEvent, edit: editFile }))();
        return { text: await raceWithAbort(pendingText, request.signal), usage, denied: [] };
      },
      close: async () => void (await onClose?.(this)),
    };
  }

  ping = () => (this.respondsToPing ? Promise.resolve() : neverSettles);
  memory = async () => this.memoryBytes;

  async stop(): Promise<void> {
    this.reusable = false;
    this.#exit.resolve(undefined);
    await this.#script.onStop?.();
    this.stopped = true;
  }
}

/** Creates an in-memory provider that spawns no process. The agent key is `cwd`. */
export function createMemoryProvider(name: string, script: MemoryProviderScript = {}) {
  const provider = {
    name,
    adapter: name,
    capabilities: { vision: false, streaming: true, tools: true, resume: true, cost: false },
    metadata: {},
    maxConcurrent: 1,
    conversationsPerAgent: 1,
    objection: () => undefined,
    agentKey: ({ cwd }: ConversationSettings) => cwd,
    diagnose: async () => ({ provider: name }),
    ...script,
    starts: 0,
    agents: [] as MemoryAgent[],
    getLiveAgents: (): MemoryAgent[] => provider.agents.filter(({ stopped }) => !stopped),
    async start(settings: ConversationSettings, signal?: AbortSignal): Promise<Agent> {
      provider.starts++;
      await raceWithAbort((async () => script.onStart?.(settings))(), signal);
      const agent = new MemoryAgent(settings, script);
      provider.agents.push(agent);
      return agent;
    },
  };
  return provider;
}
