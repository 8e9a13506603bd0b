import { defineMessages } from '@llmorch/protocol';

export const message = defineMessages({
  'agent.badRules': '{provider} cannot parse the rules in {file}, and would apply no rules. Fix that file.',
  'agent.keyNotSet': '{provider} is configured to read its key from {variable}, which is not set. Set it.',
});
