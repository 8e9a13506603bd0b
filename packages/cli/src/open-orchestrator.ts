import { type Config, chooseProviders, knownClis } from '@llmorch/config';
import { createOrchestrator, leastBusy, type Orchestrator, preference, roundRobin } from '@llmorch/orchestrator';
import type { ParsedArguments } from './command.ts';
import type { Output } from './output.ts';
import { logLifecycleEvent } from './verbose-log.ts';

const SELECTORS = { 'round-robin': roundRobin, preference, 'least-busy': leastBusy };

/** Creates an orchestrator from `config` and `args`. The caller must close it. */
export async function openOrchestrator(config: Config, args: ParsedArguments, output: Output): Promise<Orchestrator> {
  const names = args.getAll('provider') ?? (config.providers ? undefined : inferProviderNames(args));
  const orchestrator = createOrchestrator({
    providers: await chooseProviders(config, names),
    selector: SELECTORS[names ? 'preference' : (config.selector ?? 'round-robin')](),
    timeouts: { total: config.timeouts?.total },
    translator: output.translator,
  });
  if (args.has('verbose')) orchestrator.subscribe((event) => logLifecycleEvent(event, output));
  return orchestrator;
}

/** Infers the provider from `--resume codex:…`, `--model codex:…` or `--prefer codex`. */
function inferProviderNames(args: ParsedArguments): string[] | undefined {
  const values = [args.get('resume'), args.get('model'), `${args.get('prefer')}:`];
  const [name] = values.flatMap(
    (value) => knownClis.find(({ adapter }) => value?.startsWith(`${adapter}:`))?.adapter ?? [],
  );
  return name ? [name] : undefined;
}
