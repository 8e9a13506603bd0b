// Runs in the CLI process. ACP reports neither failed model calls nor finish reasons.
import { toJsonLine } from '@llmorch/runtime/json-line';
import type { ModelCall } from '../wire.ts';
import { importPrototype } from './import-prototype.ts';
import type { StateReader } from './session-state.ts';

const MAX_CACHED_SCHEMAS = 1000;

interface FunctionCall {
  readonly id?: string;
  readonly args?: Record<string, unknown>;
}

interface ResponseChunk {
  readonly usageMetadata?: ModelCall['tokens'];
  readonly candidates?: {
    finishReason?: string;
    content?: { parts?: { text?: string; thought?: boolean; functionCall?: FunctionCall }[] };
  }[];
}

interface GenerateRequest {
  readonly contents: readonly unknown[];
  readonly config?: { tools?: { functionDeclarations?: { name: string; parametersJsonSchema?: object }[] }[] };
}

/** The class that makes all of the CLI's model calls, for every API type. */
interface ContentGenerator {
  readonly config: {
    getSessionId(): string;
    getEffectiveInputModalities(): { image?: boolean };
    getDefaultVisionBridgeModel(): unknown;
  };
  generateContent(request: GenerateRequest, promptId: string): Promise<ResponseChunk>;
  generateContentStream(request: GenerateRequest, promptId: string): Promise<AsyncIterable<ResponseChunk>>;
}

export function sendNotification(method: string, params: object): void {
  process.stdout.write(toJsonLine({ jsonrpc: '2.0', method, params }));
}

const sendModelCall = (sessionId: string, call: ModelCall) =>
  sendNotification('_llmorch/modelCall', { sessionId, ...call });

/** Extracts the arguments that identify the call's target. ACP omits them for a call that the CLI itself denies. */
function toToolSummary({ id = '', args = {} }: FunctionCall): ModelCall['tool'] {
  const { command, directory, file_path, path, pattern } = args;
  return { id, input: { command, directory, file_path, path, pattern } };
}

function toFailure(thrown: unknown): ModelCall['failure'] {
  const { message, status, headers, error: body } = Object(thrown);
  const headerRecord = headers instanceof Headers ? Object.fromEntries(headers) : undefined;
  return { text: String(message), status: Number(status) || undefined, body, headers: headerRecord };
}

/**
 * Replaces equal tool schemas with one cached object. The CLI validates each schema once per object identity, and
 * creates new objects for every session, which takes most of a task's time.
 */
function internSchemas({ config }: GenerateRequest, cache: Map<string, object>): void {
  if (cache.size > MAX_CACHED_SCHEMAS) cache.clear();
  for (const tool of config?.tools?.flatMap(({ functionDeclarations = [] }) => functionDeclarations) ?? []) {
    if (!tool.parametersJsonSchema) continue;
    const text = JSON.stringify(tool.parametersJsonSchema);
    tool.parametersJsonSchema = cache.get(text) ?? tool.parametersJsonSchema;
    cache.set(text, tool.parametersJsonSchema);
  }
}

/** Declares only `toolNames` and MCP tools. Other tools stay callable, so that the model receives a deny reason. */
function restrictDeclaredTools(request: GenerateRequest, toolNames: readonly string[] | undefined): GenerateRequest {
  if (!toolNames || !request.config?.tools) return request;
  const isDeclared = ({ name }: { name: string }) => toolNames.includes(name) || name.startsWith('mcp__');
  const tools = request.config.tools.map((tool) => ({
    ...tool,
    functionDeclarations: tool.functionDeclarations?.filter(isDeclared),
  }));
  return { ...request, config: { ...request.config, tools } };
}

export async function interceptModelCalls(entryPoint: string, readState: StateReader): Promise<void> {
  const prototype = await importPrototype<ContentGenerator>(
    entryPoint,
    'loggingContentGenerator',
    'LoggingContentGenerator',
  );
  const { generateContent, generateContentStream } = prototype;
  const schemaCache = new Map<string, object>();

  prototype.generateContent = async function (this: ContentGenerator, request, promptId) {
    const response = await generateContent.call(this, request, promptId);
    sendModelCall(this.config.getSessionId(), { tokens: response.usageMetadata });
    return response;
  };

  prototype.generateContentStream = async function (this: ContentGenerator, request, promptId) {
    const { config } = this;
    const sessionId = config.getSessionId();
    const reportAndRethrow = (thrown: unknown): never => {
      sendModelCall(sessionId, { failure: toFailure(thrown) });
      throw thrown;
    };
    // Other prompt ids belong to auxiliary calls, such as summarizing a web page.
    const isMainCall = promptId.includes('########');
    const vision = Boolean(config.getEffectiveInputModalities().image || config.getDefaultVisionBridgeModel());
    if (isMainCall) sendModelCall(sessionId, { start: { messages: request.contents.length, vision } });
    internSchemas(request, schemaCache);
    const restrictedRequest = restrictDeclaredTools(request, readState(sessionId)?.tools);
    const stream = await generateContentStream.call(this, restrictedRequest, promptId).catch(reportAndRethrow);

    return (async function* () {
      const end = { reason: '', empty: true };
      let tokens: ModelCall['tokens'];
      try {
        for await (const chunk of stream) {
          const { finishReason, content } = chunk.candidates?.[0] ?? {};
          tokens = chunk.usageMetadata ?? tokens;
          end.reason = finishReason ?? end.reason;
          for (const { functionCall, text, thought } of content?.parts ?? []) {
            if (functionCall || (text && !thought)) end.empty = false;
            if (functionCall) sendModelCall(sessionId, { tool: toToolSummary(functionCall) });
          }
          yield chunk;
        }
      } catch (thrown) {
        reportAndRethrow(thrown);
      }
      sendModelCall(sessionId, { tokens, end: isMainCall ? end : undefined });
    })();
  };
}
