import { type Fork, opencodeFork } from '@llmorch/adapters-opencode';
import type { Provider, ProviderOptions } from '@llmorch/protocol';

// Over plain ACP, Kilo reports a truncated answer as complete, so it runs with the OpenCode plugin.
const KILO: Fork = {
  name: 'kilo',
  npmPackage: '@kilocode/cli',
  pluginPackage: '@kilocode/plugin',
  versions: { oldest: '7.7.7', newestTested: '7.11.6' },
  formerNames: ['kilocode', 'opencode'],
  // These tools access other sessions, wait for user input, or start processes without the shell tool.
  withheldTools: [
    'kilo_*',
    'board_*',
    'agent_manager*',
    'background_process',
    'interactive_terminal',
    'suggest',
    'plan_*',
    'goal_*',
  ],
  hasEditorContext: true,
  env: { KILO_NO_DAEMON: '1', KILO_DISABLE_SESSION_INGEST: '1', KILO_DISABLE_CODEBASE_INDEXING: '1' },
};

/** Creates a provider for the Kilo CLI. */
export function kilo(options: ProviderOptions = {}): Provider {
  return opencodeFork(KILO, options);
}
