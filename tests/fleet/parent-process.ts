// A parent process that runs one task on each real CLI, and installs no signal handlers.
import { createOrchestrator } from '@llmorch/orchestrator';
import type { ProviderOptions } from '@llmorch/protocol';
import { realClis } from '../../tooling/real-clis.ts';

export interface FleetInput {
  readonly prompt: string;
  readonly cwd: string;
  /** The provider options, in the same order as `realClis`. */
  readonly options: readonly ProviderOptions[];
}

const { prompt, cwd, options }: FleetInput = JSON.parse(process.argv[2] ?? '');
const agents = createOrchestrator({ providers: realClis.map(({ create }, index) => create(options[index] ?? {})) });
await Promise.all(realClis.map(({ name }) => agents.run(prompt, { cwd, permissions: 'full', providers: [name] })));
