import { type Bundle, type MessageMaker, registerMessages, type Translations } from './message.ts';

/** The messages of this package, and those that several packages use. */
const common = {
  'input.invalid': '{subject}: {problem}',
  'input.field': '"{field}" {problem}',
  'input.value': 'the value {problem}',
  'input.missing': 'is missing.',
  'input.type': 'must be of type {expected}.',
  'input.choice': 'must be one of: {choices}.',
  'input.unknown': 'is not a known field. Check its spelling, or remove it.',
  'input.empty': 'must not be empty.',
  'input.minimum': 'must be at least {minimum}.',
  'input.maximum': 'must be at most {maximum}.',
  'input.duration': 'must be a duration, such as 90s, 10m, 2h or none.',
  'input.name': 'may contain only letters, digits, "-" and "_".',
  'input.url': 'must be an http or https URL.',
  'input.nul': 'must not contain a NUL character.',
  'input.other': 'is not valid: {detail}',
  'input.notText': '{file} is not UTF-8 or UTF-16 text. Save it as UTF-8.',
  'wire.malformed': 'Received a message that llmorch cannot parse: {problem}',
  'agent.notLoggedIn': '{provider} is not logged in. Run "{login}", or set {variable}.',
  'agent.stopped': '{provider} was stopped before it answered.',
  'agent.unsupported': '{provider} does not support "{option}". Choose another provider, or remove the option.',
  'agent.otherModel':
    '{provider} selected the model "{chosen}" instead of "{model}". Specify a model that it supports.',
  'agent.unknownVersion':
    'llmorch does not support this version of {provider}. Install the version listed in the llmorch docs.',
  'conversation.closed': 'This conversation is closed. Acquire a new one, or pass its id as "resume".',
  'conversation.busy': 'This conversation has a turn in progress. Wait for its reply, or acquire another conversation.',
  'turn.cancelled': 'The task was cancelled.',
  'turn.empty': '{provider} finished with an empty answer and no tool calls. Try again, or use another provider.',
  'option.function': 'must be a function.',
  'option.signal': 'must be an AbortSignal.',
  'option.translator': 'must be a translator, with a method "t".',
  'pool.lacks': '{provider} does not support "{need}".',
  'pool.closed': 'The pool is closed. Wait for tasks before calling close(), or pass it a "deadline".',
  'pool.providerThrew': 'The adapter of {provider} failed: {detail}',
  'subject.task': 'Task options',
  'task.noFolder': 'The directory {path} does not exist or cannot be opened ({reason}). Check "cwd".',
  'task.callbackThrew': 'The "{callback}" callback threw: {detail}',
  'task.unexpected': 'Unexpected error in llmorch or in an adapter: {detail}',
  'input.variable': 'must be the name of an environment variable.',
  'internal.machine':
    'This machine is out of disk space, memory or file descriptors, or a directory is read-only: {detail}',
  'queue.workers': { one: '{count} worker', other: '{count} workers' },
} as const;

export const message = registerMessages(common);

/** Registers a package's messages, whose ids should start with its name. The result also accepts the common ids. */
export function defineMessages<const English extends Bundle>(
  english: English,
  translations?: Translations,
): MessageMaker<English & typeof common> {
  return registerMessages(english, translations) as MessageMaker<English & typeof common>;
}
