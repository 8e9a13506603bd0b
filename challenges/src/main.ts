import { installPinnedAgents } from '../../tooling/pinned.ts';
import { runGate } from './gate.ts';
import { mutants } from './mutants/all.ts';
import { repositoryRoot } from './repository-copy.ts';
import { matchesPrefixes, runChecks } from './run-checks.ts';

const ALL_CAUGHT_EXIT_CODE = 99;

const isMutationRun = process.env.LLMORCH_MUTATE_RUNNER === '1';
const prefixes = process.argv.slice(2);
let passedCount = 0;
let failedCount = 0;

function reportResult(name: string, failureReason?: string): void {
  if (failureReason === undefined) passedCount++;
  else failedCount++;
  const successLabel = isMutationRun ? 'caught' : 'ok    ';
  console.log(
    failureReason === undefined
      ? `${successLabel} ${name}`
      : `FAILED ${name}\n${failureReason.replace(/^/gm, '       ')}`,
  );
}

const findUnmatchedPrefixes = (names: string[]) =>
  prefixes.filter((prefix) => !names.some((name) => name.startsWith(prefix)));

let names: string[];
if (isMutationRun) {
  const selectedMutants = mutants.filter(({ name }) => matchesPrefixes(name, prefixes));
  if (selectedMutants.length > 0) await runGate(selectedMutants, prefixes.length === 0, reportResult);
  names = selectedMutants.map(({ name }) => name);
} else {
  installPinnedAgents();
  const results = await runChecks(repositoryRoot, prefixes, ({ name, detail }) => reportResult(name, detail));
  names = results.map(({ name }) => name);
}
for (const prefix of findUnmatchedPrefixes(names))
  reportResult(prefix, `No ${isMutationRun ? 'mutant' : 'invariant'} name starts with this prefix.`);

console.log(`${passedCount} passed, ${failedCount} failed`);
process.exitCode = failedCount > 0 || passedCount === 0 ? 1 : isMutationRun ? ALL_CAUGHT_EXIT_CODE : 0;
