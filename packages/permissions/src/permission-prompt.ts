import type { ConversationSettings } from '@llmorch/protocol';
import { describeUnsandboxedCommands } from './level.ts';

const LEVEL_PROMPTS = {
  read: 'You may read this project, and may change nothing in it.',
  edit: "You may read this project and change files in the working folder, but not .git or any agent's settings.",
};
const HIDDEN_PATHS_PROMPT =
  'The home folder, other projects and secrets such as .env are hidden. Nobody is there to approve more.';
const SANDBOX_PROMPT =
  'You may run any command. It runs in a sandbox with those same limits and no network but its own loopback, and ' +
  'what it starts ends with it. $TMPDIR is writable and lasts for the task. Git can only read, so use mv and rm, ' +
  'and do not stage or commit.';

/** Builds the system prompt text that describes the permissions. Task-specific text is last, for prompt caching. */
export function buildPermissionPrompt(
  settings: ConversationSettings,
  isSandboxed: boolean,
  asksAhead = false,
): string | undefined {
  const { permissions, allowCommands, allowNetwork, allowRead = [], allowWrite = [] } = settings;
  if (permissions === 'full') return undefined;
  const formatList = (label: string, items: readonly string[]) =>
    items.length > 0 ? `${label}: ${items.map((item) => `\`${item}\``).join(', ')}.` : '';
  return [
    LEVEL_PROMPTS[permissions],
    HIDDEN_PATHS_PROMPT,
    isSandboxed ? SANDBOX_PROMPT : describeUnsandboxedCommands(settings),
    isSandboxed && asksAhead ? 'Call commands and file tools in separate steps, never in one.' : '',
    allowNetwork ? 'This task may use the network.' : '',
    isSandboxed && !allowNetwork
      ? formatList('These commands get the network, when run by themselves', allowCommands)
      : '',
    formatList('You may also read', allowRead),
    formatList('You may also write', allowWrite),
  ]
    .filter(Boolean)
    .join(' ');
}
