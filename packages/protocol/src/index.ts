export type { Breaker, BreakerPass, Probe } from './breaker.ts';
export type { Clock } from './clock.ts';
export {
  type Duration,
  durationOrZeroSchema,
  durationSchema,
  formatDuration,
  type TimeoutOptions,
  taskTimeoutsSchema,
  timeoutsSchema,
  toMilliseconds,
  toTimeouts,
} from './duration.ts';
export {
  createAbortError,
  createInputError,
  type ErrorContext,
  type ErrorJson,
  getErrorMessage,
  isResourceError,
  LlmorchError,
  toLlmorchError,
} from './error.ts';
export {
  type ErrorCode,
  type ErrorReason,
  type ErrorTraits,
  errorCodes,
  type Fault,
  needsUserAction,
  traitsOf,
} from './error-codes.ts';
export type { EventStamp, ProgressEvent, TaskEvent, TurnEvent } from './events.ts';
export type {
  BreakerState,
  LifecycleEvent,
  PoolEvent,
  PoolSnapshot,
  ProviderSnapshot,
  RetireReason,
  TaskStep,
} from './lifecycle.ts';
export { defaultTimeouts, limits, MAX_TIMER_MS, type Timeouts } from './limits.ts';
export { createMasker, MASK, type Masker, type MaskingStream, mapStrings } from './masker.ts';
export {
  type Bundle,
  catalog,
  createLookupTranslator,
  english,
  englishTranslator,
  type Message,
  type MessageMaker,
  type MessageParam,
  type MessageParams,
  type Translations,
  type Translator,
  type Wording,
} from './message.ts';
export { defineMessages, message } from './messages.ts';
export { type Outcome, toOutcome } from './outcome.ts';
export {
  type DeniedPaths,
  type PermissionCallback,
  type PermissionLevel,
  permissionLevels,
  type ToolCall,
  type ToolKind,
} from './permissions.ts';
export type {
  Agent,
  Capabilities,
  Conversation,
  Diagnosis,
  Payer,
  Provider,
  ProviderInfo,
  SandboxSearch,
  TurnRequest,
  TurnResult,
} from './provider.ts';
export { type ModelMetadata, type ProviderOptions, providerOptionsSchema } from './provider-options.ts';
export type { Attachment, Attempt, Reply } from './reply.ts';
export type { Runner, RunOptions, Tool, TypedSchema } from './runner.ts';
export { type Environment, extractSecrets, findSecrets } from './secrets.ts';
export {
  basicSettings,
  type ConversationSettings,
  getUnsupportedReason,
  type HostTool,
  type OptionalSetting,
} from './settings.ts';
export {
  type Effort,
  type JsonSchema,
  type McpServer,
  type Needs,
  nameSchema,
  nonEmptyStringSchema,
  nulFreeStringSchema,
  type TaskOptions,
  taskOptionsSchema,
} from './task-options.ts';
export type { Usage } from './usage.ts';
export { type MailboxFile, mailboxFileSchema, type PipeMessage, pipeMessageSchema } from './wire-formats.ts';
