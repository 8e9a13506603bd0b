import type { Mutant } from './mutants/mutant.ts';
import { RepositoryCopy } from './repository-copy.ts';
import { matchesPrefixes, runChecks } from './run-checks.ts';

type ResultReporter = (name: string, failureReason?: string) => void;

/** Applies each mutant to a copy of the packages. With `isFullRun`, an invariant without a mutant also fails. */
export async function runGate(
  mutants: readonly Mutant[],
  isFullRun: boolean,
  reportResult: ResultReporter,
): Promise<void> {
  using copy = new RepositoryCopy();
  const targetedPrefixes = mutants.flatMap(({ caughtBy }) => caughtBy);
  // An invariant that fails on the unmutated copy would appear to catch every mutant.
  const baseline = await runChecks(copy.root, isFullRun ? [] : targetedPrefixes);

  async function getFailureReason(mutant: Mutant): Promise<string | undefined> {
    const baselineResults = baseline.filter(({ name }) => matchesPrefixes(name, mutant.caughtBy));
    const baselineFailure = baselineResults.find(({ outcome }) => outcome !== 'held');
    if (baselineFailure || baselineResults.length === 0)
      return `The invariant does not hold on the unmutated copy. ${baselineFailure?.detail ?? ''}`;
    const undoMutant = copy.applyMutant(mutant);
    const mutatedResults = await runChecks(copy.root, mutant.caughtBy);
    undoMutant();
    for (const { name } of baselineResults) {
      const result = mutatedResults.find((candidate) => candidate.name === name);
      if (result?.outcome === 'held') return `The mutant survived ${name}.`;
      if (result?.outcome !== 'violated') return `No assertion failed. ${result?.detail ?? 'The check did not run.'}`;
    }
    return undefined;
  }

  for (const mutant of mutants)
    reportResult(`${mutant.name}, by ${mutant.caughtBy.join(', ')}`, await getFailureReason(mutant));
  for (const { name } of baseline)
    if (!matchesPrefixes(name, targetedPrefixes)) reportResult(name, 'No mutant targets this invariant.');
}
