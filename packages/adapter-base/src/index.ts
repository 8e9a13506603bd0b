export { getHomeDirectory, type Protections } from '@llmorch/permissions';
export { parseShellCommands, quoteShellWords, splitCommandLine } from '@llmorch/process';
export { basicSettings } from '@llmorch/protocol';
export type { Access, Launcher, PermissionDecision } from './access.ts';
export type {
  Adapter,
  AgentContext,
  Answer,
  Credentials,
  Driver,
  DriverConversation,
  DriverEvent,
  Launch,
  LaunchContext,
  Turn,
  TurnInput,
} from './adapter.ts';
export { createProvider } from './create-provider.ts';
export { classifyFailure } from './failures/classify.ts';
export type { ReportedErrorCode } from './failures/known-failures.ts';
export { findMcpServer } from './find-mcp-server.ts';
export { canGlobEscapeDirectory } from './glob-escape.ts';
export { followInstructions, listExcludedInstructions, listProjectDirectories } from './instructions.ts';
export { type HomeMirror, mirrorHome } from './mirror-home.ts';
export { isSmallFile, parseSettings, readSettings, readText } from './read-settings.ts';
export { readWire } from './read-wire.ts';
export { reportedError, type ServiceFailure, serviceError } from './reported-error.ts';
export { compareVersions } from './version.ts';
