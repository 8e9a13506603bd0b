import { createOrchestrator, type OrchestratorOptions, preference } from '@llmorch/orchestrator';
import type { LifecycleEvent, ProviderOptions, RunOptions, TaskEvent } from '@llmorch/protocol';
import { type Act, acts, type FakeBehaviour, type FakeSetup, setUpFake, type WireName } from '@llmorch/testkit';
import { adapterFactories } from '../../tooling/fakes.ts';
import { isAlive } from '../../tooling/survivors.ts';

export interface HarnessOptions extends FakeBehaviour {
  readonly provider?: ProviderOptions;
  readonly pool?: Partial<OrchestratorOptions>;
  /** Adds a healthy fallback provider named `backup`. */
  readonly backup?: boolean;
}

/** Creates an orchestrator whose preferred provider, `fake`, is a fake agent behind the real adapter for `wire`. */
export function createHarness(wire: WireName, { provider, pool, backup, ...behaviour }: HarnessOptions = {}) {
  const fake = setUpFake(wire, behaviour);
  const backupFake = backup ? setUpFake(wire) : undefined;
  const providers = [adapterFactories[wire]({ ...fake.options, name: 'fake', ...provider })];
  if (backupFake) providers.push(adapterFactories[wire]({ ...backupFake.options, name: 'backup' }));
  const agents = createOrchestrator({ providers, selector: preference(), ...pool });
  const lifecycleEvents: LifecycleEvent[] = [];
  const events: TaskEvent[] = [];
  agents.subscribe((event) => lifecycleEvents.push(event));
  const runOptions: RunOptions = { cwd: fake.home, permissions: 'full', onEvent: (event) => void events.push(event) };

  return {
    agents,
    fake,
    runOptions,
    lifecycleEvents,
    events,
    runActs: (steps: readonly Act[], options?: RunOptions) => agents.run(acts(...steps), { ...runOptions, ...options }),
    /** Starts an agent in advance, so that short timeouts do not include its startup time. */
    warmUp: () => agents.run('Ready?', { cwd: fake.home }),
    getDiagnostics: () => events.flatMap((event) => (event.type === 'diagnostic' ? [event.text] : [])),
    countFakeAttempts: () =>
      lifecycleEvents.filter((event) => event.type === 'attempt_started' && event.provider === 'fake').length,
    async [Symbol.asyncDispose]() {
      await agents.close();
      await Promise.all([fake.remove(), backupFake?.remove()]);
    },
  };
}

/** Returns the roles of the running processes of `fake`. */
export function getRunningRoles(fake: FakeSetup): string[] {
  return fake.processes().flatMap(({ pid, role }) => (isAlive(pid) ? [role] : []));
}
