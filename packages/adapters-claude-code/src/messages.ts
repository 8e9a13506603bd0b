import { defineMessages } from '@llmorch/protocol';

export const message = defineMessages({
  'agent.blankEndsFolder': '{provider} cannot run in "{cwd}", whose name ends with whitespace. Rename the directory.',
});
