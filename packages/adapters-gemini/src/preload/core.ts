// The part of `@google/gemini-cli-core`, the CLI's published library, that the preload uses.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

export type ToolInput = Record<string, unknown>;

export interface ToolResult {
  readonly llmContent: unknown;
  readonly returnDisplay: unknown;
}

export interface ToolInvocation {
  params: ToolInput;
  toolLocations(): { path: string }[];
  shouldConfirmExecute(): Promise<object>;
  execute(options: object): Promise<ToolResult>;
  performGrepSearch?: SearchFunction;
  performRipgrepSearch?: SearchFunction;
}

type PolicyResult = { decision: string; rule?: { denyMessage?: string } };
type SearchFunction = (options: { path: string }) => Promise<{ absolutePath: string }[]>;

export interface GeminiTool {
  readonly name: string;
  readonly serverName?: string;
  readonly serverToolName?: string;
  readonly toolAnnotations?: object;
  build(input: ToolInput): ToolInvocation;
}

interface HookOutput {
  shouldStopExecution(): boolean;
  isBlockingDecision(): boolean;
  isAskDecision(): boolean;
  getEffectiveReason(): string;
  getModifiedToolInput?(): ToolInput | undefined;
}

/** The settings and services of one session. */
export interface GeminiConfig {
  env: NodeJS.ProcessEnv | undefined;
  readonly storage: { getProjectMemoryDir(): string };
  readonly modelConfigService: { registerRuntimeModelOverride(override: object): void };
  initialize(): Promise<void>;
  getSessionId(): string;
  getTargetDir(): string;
  isPathAllowed(path: string): boolean;
  getGlobalMemory(): string;
  getSystemInstructionMemory(): unknown;
  getTruncateToolOutputThreshold(): number;
  getMcpServers(): Record<string, { timeout?: number }> | undefined;
  getMcpClientManager(): {
    getClient(server: string): { getStatus(): string } | undefined;
    getLastError(server: string): string | undefined;
  };
  getToolRegistry(): {
    getTool(name: string): GeminiTool | undefined;
    getFunctionDeclarations(model?: string): { name: string }[];
  };
  getPolicyEngine(): {
    check(call: object, server?: string, annotations?: object, subagent?: string): Promise<PolicyResult>;
  };
  getHookSystem():
    | { fireBeforeToolEvent(tool: string, input: ToolInput, mcp?: object): Promise<HookOutput | undefined> }
    | undefined;
}

export interface GeminiCore {
  readonly Config: { readonly prototype: GeminiConfig };
  hasBlockedPathSegment(path: string): boolean;
  isSubpath(parent: string, path: string): boolean;
  resolveToRealPath(path: string): string;
  saveTruncatedToolOutput(text: string, tool: string, id: string, directory: string): Promise<{ outputFile: string }>;
  formatTruncatedToolOutput(text: string, file: string, limit: number): string;
}

/** Imports the copy of the core library that `entryPoint` uses. The bundle contains several copies. */
export async function importCore(entryPoint: string): Promise<GeminiCore | undefined> {
  const [, specifier] = /\bFatalError\b.*= await import\("(.+?)"\)/.exec(readFileSync(entryPoint, 'utf8')) ?? [];
  return specifier ? import(new URL(specifier, pathToFileURL(entryPoint)).href) : undefined;
}
