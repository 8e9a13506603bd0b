import { defineMessages } from '@llmorch/protocol';

export const message = defineMessages({
  'subject.orchestrator': 'Orchestrator options',
  'task.emptyPrompt': 'The prompt is empty. Describe the task for the agent.',
  'task.promptType': 'The prompt must be a string.',
  'task.promptTooLarge': 'The prompt exceeds {limit} bytes. Put the content in a file, and attach it.',
  'task.notFolder': '{path} is not a directory. Check "cwd".',
  'task.noAttachment':
    'The attachment {path} does not exist or cannot be read ({reason}). Paths are relative to "cwd".',
  'task.notFile': 'The attachment {path} is not a file.',
  'task.notImage': 'The attachment {path} has an image extension, but is not a PNG, JPEG, GIF or WebP file.',
  'task.imageTooLarge': 'The image {path} exceeds {limit} bytes. Scale it down.',
  'task.imagesTooLarge': 'The images exceed {limit} bytes in total. Attach fewer, or scale them down.',
  'task.bareModel': 'The model "{model}" must specify its provider, as in "{example}". The providers are: {providers}.',
  'task.emptyModel': '"{model}" has no model name after the colon.',
  'task.badResume':
    '"{resume}" is not a conversationId of these providers: {providers}. Pass the value from the reply unchanged.',
  'task.pinned': '"{option}" requires {provider}, which the task\'s other options exclude.',
  'task.badComplaint':
    'The "check" callback must return a validation error as a string, or undefined to accept the reply.',
  'task.effects': '{cause}\nThe task was not retried, because it had already run: {tools}. Check those changes first.',
  'task.effectsResumable':
    '{cause}\nThe task was not retried, because it had already run: {tools}. To continue, set "resume" to "{conversationId}".',
  'task.rollbackFailed': '{cause}\nThe task did not fail over to another provider, because "rollback" threw: {detail}',
  'task.eventsDropped': {
    one: '{count} event was dropped, because the stream was not read in time.',
    other: '{count} events were dropped, because the stream was not read in time.',
  },
  'output.badSchema': 'The "schema" cannot be used: {detail}',
  'output.unknownDraft': 'The "schema" declares {draft}. Use JSON Schema draft 7, 2019-09 or 2020-12.',
  'output.invalid':
    'The answer of {provider} failed validation. Reword the task, or raise "repairs". Reasons: {reasons}',
  'task.noPath': '"{option}" contains {path}, which does not exist or cannot be opened ({reason}).',
  'task.noVariable': '"passEnv" contains {variable}, which is not set. Set it, or remove it.',
  'task.overdue': 'The task did not finish within {duration}. Raise "timeouts.total" if it needs longer.',
  'task.overdueWaiting':
    'The task was still waiting for a provider when its "timeouts.total" of {duration} expired. {cause}',
  'lease.noTurn': 'There is no running turn to steer. Call "steer" while a "send" is in progress.',
  'tool.notObject': 'The "input" of the tool {name} must be the schema of an object.',
  'output.tooDeep': 'The "schema" is nested more than {limit} levels deep. Use "$ref" for repeated parts.',
  'output.foreignSchema':
    'The "schema" must be a plain JSON Schema object, or a Standard Schema that converts to one, as zod 4 does.',
});
