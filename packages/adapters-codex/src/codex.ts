import { basename } from 'node:path';
import { type Adapter, basicSettings, createProvider } from '@llmorch/adapter-base';
import type { Provider, ProviderOptions } from '@llmorch/protocol';
import { findCredentials } from './account.ts';
import { INSTRUCTION_FILES } from './config-files.ts';
import { connectCodex } from './driver.ts';
import { prepareLaunch } from './launch.ts';

const adapter: Adapter = {
  name: 'codex',
  command: 'codex',
  install: 'npm install -g @openai/codex',
  // Earlier versions may run commands that they classify as safe without approval, on any path.
  versions: { oldest: '0.154.0', newestTested: '0.183.0', upgrade: 'npm install -g @openai/codex@latest' },
  capabilities: { vision: true, streaming: true, tools: true, resume: true, steer: true, cost: false },
  honours: [...basicSettings, 'effort'],
  conversationsPerAgent: 32,
  confines: 'commands',
  // Codex exits only after saving a token refresh in progress, which has already invalidated the old token.
  exitGraceMs: ({ payer }) => (payer?.kind === 'login' ? 15_000 : 200),
  nestingMarkers: ['CODEX_THREAD_ID', 'CODEX_SESSION_ID', 'CODEX_SANDBOX', 'CODEX_SANDBOX_NETWORK_DISABLED'],
  settingsNames: ['.codex', '.agents'],
  instructionFiles: INSTRUCTION_FILES,
  servesTools: 'per-conversation',
  credentials: findCredentials,
  // A trusted project's hooks need `git status`, which is disabled in processes for untrusted projects.
  key: ({ trustProject }) => trustProject,
  launch: prepareLaunch,
  connect: connectCodex,
  isHelper: ([executable = '']) => basename(executable).startsWith('codex-code-mode-host'),
};

/** Creates a Codex provider. Each agent is a long-lived `codex app-server` with one thread per conversation. */
export function codex(options?: ProviderOptions): Provider {
  return createProvider(adapter, options);
}
