import { defineMessages } from '@llmorch/protocol';

export const message = defineMessages({
  'sandbox.options': 'Sandbox options',
  'sandbox.relativePath': 'must be an absolute path',
  'sandbox.tooMany':
    "{path} has {count} paths to hide or protect, and the sandbox's limit is {limit}. Use a smaller directory, or deny whole directories instead of their files.",
  'sandbox.missing': 'There is no sandbox, because "bwrap" was not found. Install the package "bubblewrap".',
  'sandbox.unsupported': 'There is no sandbox on this operating system. Use Linux, WSL 2 or macOS.',
  'sandbox.failed':
    'There is no sandbox, because {program} failed its self-test ({detail}). On Linux it needs user namespaces, which a container or AppArmor may forbid.',
});
