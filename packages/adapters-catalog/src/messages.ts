import { defineMessages } from '@llmorch/protocol';

export const message = defineMessages({
  'catalog.needsSandbox':
    '{provider} reads some files without requesting permission, so below "full" it needs a sandbox. Run "llmorch doctor" for setup instructions, or set "sandbox" to false.',
});
