import { join } from 'node:path';
import { execa } from 'execa';
import { it } from 'vitest';
import { RepositoryCopy } from '../src/repository-copy.ts';

const MUTANT = 'half-open-admits-all';
const ASSERTION = "assert.deepEqual([breaker.state, breaker.admit()], ['half-open', undefined]);";

/** Runs the mutation gate in a repository copy, after applying the optional text replacement `edit`. */
async function runGateWithEdit(...edit: Parameters<RepositoryCopy['replaceText']> | []) {
  using copy = new RepositoryCopy();
  if (edit.length === 3 && !copy.replaceText(...edit))
    throw new Error(`Expected exactly one occurrence of "${edit[1]}" in ${edit[0]}.`);
  const options = { cwd: join(copy.root, 'challenges'), env: { LLMORCH_MUTATE_RUNNER: '1' }, reject: false };
  return await execa('node', ['src/main.ts', MUTANT], options);
}

it.concurrent('exits 99 when the mutant is caught', async ({ expect }) => {
  expect(await runGateWithEdit()).toMatchObject({
    exitCode: 99,
    stdout: expect.stringMatching(/\n1 passed, 0 failed$/),
  });
});

it.concurrent('still exits 99 after a behaviour-preserving refactor', async ({ expect }) => {
  expect(await runGateWithEdit('packages/breaker/dist', '|| circuit.probe', '|| !!circuit.probe')).toMatchObject({
    exitCode: 99,
  });
});

it.concurrent.for<[string, Parameters<RepositoryCopy['replaceText']>, string]>([
  ['a weakened invariant', ['challenges/src/invariants', ASSERTION, ''], 'mutant survived'],
  [
    'a flipped assertion',
    ['challenges/src/invariants', ASSERTION, ASSERTION.replace('deep', 'notDeep')],
    'unmutated copy',
  ],
  ['a mutant that only crashes', ['challenges/src/mutants', 'create().admit()', 'oops()'], 'No assertion'],
])('fails on %s', async ([, edit, expectedOutput], { expect }) => {
  const { exitCode, stdout } = await runGateWithEdit(...edit);
  expect([exitCode, stdout.split('\n').at(-1)]).toEqual([1, '0 passed, 1 failed']);
  expect(stdout).toContain(expectedOutput);
});
