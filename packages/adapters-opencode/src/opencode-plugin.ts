// Runs in the CLI process, and relays the data that ACP omits over the same stdin and stdout. The adapter decides.

import { createInterface } from 'node:readline';
import { toJsonLine } from '@llmorch/runtime/json-line';

type Fields = Record<string, unknown>;
type SessionRef = { sessionID?: string };
type CallRef = SessionRef & { callID?: string };
type ModelCallRef = SessionRef & { model: { providerID: string } };
type EventInfo = { id: string; parentID?: string; role?: string; summary?: unknown; sessionID?: string };
type BusEvent = { type: string; properties: SessionRef & { info?: EventInfo; part?: Fields & CallRef } };
type PluginInput = { directory: string; client: { mcp: { status(): Promise<{ data?: Fields }> } } };

const ID_PREFIX = 'llmorch-';
const MAX_ERROR_BODY_LENGTH = 8000;
const SEARCH_TOOLS = ['grep', 'glob'];
const pendingRequests = new Map<string, (result: Fields) => void>();
const parentSessionIds = new Map<string | undefined, string>();
/** The environment variables of each allowed command that has not ended, by call key. */
const allowedCommandEnvs = new Map<string, unknown>();
let lastId = 0;

const writeMessage = (body: object) => process.stdout.write(toJsonLine({ jsonrpc: '2.0', ...body }));
const getCallKey = ({ sessionID, callID }: CallRef) => `${sessionID} ${callID}`;

/** Maps a subagent's session to its root session. */
function resolveRootSession(sessionId: string | undefined): { sessionId: string | undefined; nested: boolean } {
  const parentId = parentSessionIds.get(sessionId);
  return parentId ? { ...resolveRootSession(parentId), nested: true } : { sessionId, nested: false };
}

function sendEvent(sessionID: string | undefined, event: object): void {
  writeMessage({ method: '_llmorch/event', params: { ...resolveRootSession(sessionID), event } });
}

function onLine(line: string): void {
  if (!line.slice(0, 40).includes(`"id":"${ID_PREFIX}`)) return;
  const { id, result = { denyReason: 'The adapter returned no result.' } } = JSON.parse(line);
  pendingRequests.get(id)?.(result);
  pendingRequests.delete(id);
}

async function sendRequest(method: string, { sessionID }: SessionRef, params: object): Promise<Fields> {
  // Attach lazily. Otherwise stdin would enter flowing mode before the CLI adds its listener.
  if (lastId === 0) createInterface({ input: process.stdin }).on('line', onLine);
  const id = ID_PREFIX + ++lastId;
  const response = new Promise<Fields>((resolve) => pendingRequests.set(id, resolve));
  writeMessage({ id, method, params: { ...resolveRootSession(sessionID), ...params } });
  const result = await response;
  if (result.denyReason) throw new Error(String(result.denyReason));
  return result;
}

function onEvent(event: BusEvent): void {
  const { sessionID, info, part } = event.properties;
  if (event.type.startsWith('session.') && info?.parentID) parentSessionIds.set(info.id, info.parentID);
  const isCallEnd = part?.type === 'tool' && ['completed', 'error'].includes(Object(part.state).status);
  if (isCallEnd) allowedCommandEnvs.delete(getCallKey(part));
  if (info?.role === 'assistant') {
    sendEvent(info.sessionID, { properties: { message: { id: info.id, summary: info.summary === true } } });
  } else if (isCallEnd || /^step-/.test(String(part?.type)) || /^session\.(status|error)$/.test(event.type)) {
    sendEvent(sessionID, event);
  }
}

/** A retry status contains only the error message. The rate limit's reset time is in the HTTP response. */
function relayErrorResponses(): void {
  const { fetch } = globalThis;
  const wrappedFetch: typeof fetch = async (input, init) => {
    const response = await fetch(input, init);
    const requestHeaders = response.ok ? undefined : new Headers(init?.headers);
    const sessionID = requestHeaders?.get('x-session-affinity') ?? requestHeaders?.get('x-opencode-session');
    if (!sessionID) return response;
    const body = await response.clone().text().catch(String);
    const headers = Object.fromEntries(response.headers);
    const errorResponse = { status: response.status, headers, body: body.slice(0, MAX_ERROR_BODY_LENGTH) };
    sendEvent(sessionID, { properties: { errorResponse } });
    return response;
  };
  globalThis.fetch = Object.assign(wrappedFetch, fetch);
}

relayErrorResponses();

export async function llmorch({ directory, client }: PluginInput) {
  let hasServers = false;
  return {
    async config(config: Fields) {
      // `tool.execute.before` sends every call to the adapter, which also evaluates the ask rules.
      const rules = JSON.stringify({ permission: config.permission, agent: config.agent });
      const convertAskToAllow = (_key: string, value: unknown) => (value === 'ask' ? 'allow' : value);
      Object.assign(config, JSON.parse(rules, convertAskToAllow));
      hasServers = Object.keys(Object(config.mcp)).length > 0;
      writeMessage({ method: '_llmorch/loaded', params: { model: config.model, shell: config.shell } });
    },
    event: async ({ event }: { event: BusEvent }) => onEvent(event),
    async 'chat.message'(input: SessionRef, { message }: { message: { tools?: object } }) {
      const servers = hasServers ? (await client.mcp.status()).data : {};
      const { tools, ...otherFields } = await sendRequest('_llmorch/prompt', input, { directory, servers });
      Object.assign(message, otherFields, { tools: { ...message.tools, ...Object(tools) } });
    },
    async 'experimental.chat.system.transform'(input: ModelCallRef, { system }: { system: string[] }) {
      const result = await sendRequest('_llmorch/system', input, { system, vendor: input.model.providerID });
      Object.assign(system, result.system);
    },
    async 'experimental.compaction.autocontinue'(input: SessionRef, output: Fields) {
      Object.assign(output, await sendRequest('_llmorch/continue', input, {}));
    },
    async 'tool.execute.before'(input: CallRef & { tool: string }, { args }: { args: Fields }) {
      const { changes, env } = await sendRequest('_llmorch/tool', input, { id: input.callID, name: input.tool, args });
      // A command must not run with the environment that was granted to another command.
      if (env && allowedCommandEnvs.has(getCallKey(input)))
        throw new Error('Two calls have the same id. Make them one at a time.');
      if (env) allowedCommandEnvs.set(getCallKey(input), env);
      Object.assign(args, changes);
    },
    async 'tool.execute.after'(input: SessionRef & { tool: string; args: Fields }, result: { output: string }) {
      if (!SEARCH_TOOLS.includes(input.tool)) return;
      const params = { path: input.args.path, output: result.output };
      Object.assign(result, await sendRequest('_llmorch/searchOutput', input, params));
    },
    async 'shell.env'(input: CallRef, { env }: { env: Fields }) {
      const toolEnv = JSON.parse(process.env.LLMORCH_TOOL_ENV ?? '{}');
      const commandEnv = Object(allowedCommandEnvs.get(getCallKey(input)));
      for (const [name, value] of Object.entries({ ...toolEnv, ...commandEnv })) env[name] = value ?? undefined;
    },
  };
}
