import { defineMessages } from '@llmorch/protocol';

export const message = defineMessages({
  'agent.otherTrust':
    '{provider} can resume only a conversation that llmorch started, with the same "trustProject" and "cwd".',
  'opencode.deadServer':
    '{provider} could not connect to the MCP server "{server}". Check its configuration. Details: {detail}',
  'opencode.noShell':
    '{provider} would not run its commands through {path}. The file was removed, or managed settings specify another "shell".',
});
