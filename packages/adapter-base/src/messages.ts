import { defineMessages, englishTranslator, type MessageParams } from '@llmorch/protocol';

export const english = {
  'binary.notInstalled': '{provider} is not installed: "{command}" is not on PATH. Install it with "{install}".',
  'agent.noKey': '{provider} is configured to use an API key, but none is set. Set {variable}, or remove "auth".',
  'agent.exited': '{provider} exited unexpectedly ({status}). Its last output: {stderr}',
  'agent.exitedSilently': '{provider} exited unexpectedly ({status}) with no error output. Run "llmorch doctor".',
  'agent.startTimeout': '{provider} was not ready within {duration}. Run "llmorch doctor", or raise "timeouts.start".',
  'agent.badSettings': 'Could not read the settings in {path}. Fix the file. Details: {detail}',
  'agent.notOneCommand':
    '"{entry}" in "allowCommands" is not a single simple command. Use one entry for each command prefix.',
  'attachment.unreadable': 'Could not read the attachment {path}: {detail}',
  'turn.stalled': '{provider} sent no event for {duration} (last event: {event}). Try again, or raise "timeouts.idle".',
  'turn.toolTimeout': '{provider} ran "{tool}" for more than {duration}. Raise "timeouts.tool" if it needs longer.',
  'turn.timeout': '{provider} did not finish within {duration}. Raise "timeouts.turn" if it needs longer.',
  'turn.tooLarge': 'The answer of {provider} exceeds {limit} bytes. Prompt it to write long output to a file.',
  'turn.callbackFailed': 'The "onPermission" callback threw: {detail}',
  'turn.denied':
    '{provider} returned no answer after these tool calls were denied: {tools}. Raise "permissions" if it needs them.',
  'reported.auth':
    'The model service rejected the credentials of {provider}. Log in again, or check the key. Details: {detail}',
  'reported.rate_limited': '{provider} is being rate limited. Try again later, or add a provider. Details: {detail}',
  'reported.quota_exhausted':
    '{provider} has exhausted its quota. Wait for the reset, or add a provider. Details: {detail}',
  'reported.upstream': 'The model service of {provider} failed. Try again, or add a provider. Details: {detail}',
  'reported.protocol': '{provider} violated its protocol. Check its version with "llmorch doctor". Details: {detail}',
  'reported.empty_response':
    'The model of {provider} returned an empty response. Try again, or add a provider. Details: {detail}',
  'reported.incomplete': 'The response of {provider} was truncated. Request less output per task. Details: {detail}',
  'reported.refused': 'The model of {provider} refused the task. Reword the prompt. Details: {detail}',
  'reported.context_exceeded': 'The task exceeds the context window of {provider}. Shorten it. Details: {detail}',
  'reported.resume_failed': '{provider} could not resume the conversation. Check its id and "cwd". Details: {detail}',
  'reported.invalid_input': '{provider} rejected the task. Check its options. Details: {detail}',
  'failure.unknownRefusal':
    'The model service of {provider} rejected the request. Check the task and the account. Details: {detail}',
  'agent.tooOld': '{provider} {found} is too old: llmorch needs {oldest} or later. Upgrade it with "{upgrade}".',
  'turn.notRunning': 'No turn is running, so there is nothing to steer. Send the text as a new prompt.',
  'agent.needsSandbox':
    '"allowCommands" needs a sandbox. {reason} To run them with your user\'s privileges instead, set "sandbox: false" (--no-sandbox).',
  'agent.confinesNothing': 'The adapter of {provider} does not support a sandbox.',
  'agent.cannotWrite':
    '{provider} cannot access its files. Check that HOME and TMPDIR are writable and have free space. Details: {detail}',
  'agent.scratchGone': '{provider} failed because its temporary directory {path} was deleted while it ran. Try again.',
  'turn.unasked':
    '{provider} ran a tool without requesting permission, and was stopped: {tool}. Check {cwd} for changes. Configure it to request permission, or raise "permissions".',
  'turn.planted': 'A command created {path}, which this task may not write. It was moved to {movedTo}.',
  'agent.cannotHide':
    '{provider} would load the project configuration {path}, and no sandbox is available to hide it. Use a sandbox, or set "trustProject".',
  'turn.leftOut':
    '{path} was not loaded, because it is a symbolic link whose target is not a document of this project.',
} as const;

export const message = defineMessages(english);

/** Renders a message as English text, for a `diagnostic` event. */
export function formatInEnglish(id: keyof typeof english, params: MessageParams): string {
  return englishTranslator.t(id, params);
}
