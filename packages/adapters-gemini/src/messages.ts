import { defineMessages } from '@llmorch/protocol';

export const message = defineMessages({
  'agent.projectSettings':
    'This version of {provider} would apply the settings in {path}. Set "trustProject", or use another version.',
  'gemini.noPreload':
    'llmorch could not load its preload script into {provider}. A single executable cannot load one, and a wrapper must forward NODE_OPTIONS. Use "npm install -g @google/gemini-cli".',
  'gemini.noGif':
    'The models of {provider} do not accept GIF images. Attach a PNG, JPEG or WebP, or choose another provider.',
});
