export { formatToolCall, formatToolCalls } from './format-tool-call.ts';
export { canonicalJson, isTooDeep } from './json.ts';
export { toJsonLine } from './json-line.ts';
export { AbortListenerRegistry, notifyListener } from './listeners.ts';
export {
  createCallbackSchema,
  describeValidationError,
  parseInput,
  signalSchema,
  translatorSchema,
} from './parse-input.ts';
export { expandHome, isWithin, tryRealPath } from './paths.ts';
export { raceWithAbort } from './race-with-abort.ts';
export { rejectUnknownKeys } from './reject-unknown-keys.ts';
export { containsSecret, createEnvironmentMasker, findMcpSecrets } from './secrets.ts';
export { detectTextEncoding } from './text-encoding.ts';
export { raceWithTimeout, scheduleAt, systemClock, waitWithTimeout } from './timers.ts';
export { addUsage, getUsageDelta } from './usage.ts';
