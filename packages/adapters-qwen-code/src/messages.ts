import { defineMessages } from '@llmorch/protocol';

export const message = defineMessages({
  'agent.unknownModel': '{provider} has no model "{model}" in its settings. Add it there, or choose one of: {models}',
  'agent.noVision':
    'The model of {provider} is not configured for image input. Choose another model, or declare image input in its settings.',
});
