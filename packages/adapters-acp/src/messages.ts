import { defineMessages } from '@llmorch/protocol';

export const message = defineMessages({
  'agent.cannotHonour': '{provider} cannot apply "{option}": {detail}',
  'acp.noServerCommand': 'The MCP server "{server}" cannot start: "{command}" was not found. Check its "command".',
});
