import { acp } from '@llmorch/adapters-acp';
import { claudeCode } from '@llmorch/adapters-claude-code';
import { codex } from '@llmorch/adapters-codex';
import { pipe } from '@llmorch/adapters-pipe';
import type { Provider, ProviderOptions } from '@llmorch/protocol';
import type { WireName } from '@llmorch/testkit';

/** The production adapter factory for each wire protocol. Call it with the options from `setUpFake`. */
export const adapterFactories: Record<WireName, (options: ProviderOptions & { command: string }) => Provider> = {
  'claude-code': claudeCode,
  codex,
  acp: (options) => acp({ ...options, shared: true }),
  pipe: (options) => pipe({ ...options, supports: ['cwd'] }),
};

export const wires = Object.keys(adapterFactories) as WireName[];
