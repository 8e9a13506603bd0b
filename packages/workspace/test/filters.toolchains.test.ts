// Needs git-lfs and git-crypt, in /usr/bin or in LLMORCH_TEST_PATH.
import { delimiter } from 'node:path';
import { expect, it } from 'vitest';
import { commitScript, createDirectory, createRepository, readBlob, runShell } from './fixtures.ts';

process.env.PATH = [process.env.PATH, process.env.LLMORCH_TEST_PATH].filter(Boolean).join(delimiter);

const SAVE = ['', '; git commit -qam Mine'];

it.each(SAVE)('checks out and commits LFS files, which can then be pushed%s', async (save) => {
  const [cwd, remote] = [createRepository(), createDirectory()];
  runShell(
    cwd,
    `git lfs install --local; git lfs track '*.bin'; echo one > a.bin; echo same > b.bin; git add .; git commit -qm Large
     git init -q --bare ${remote}; git remote add origin file://${remote}`,
  );
  const { commit, files } = await commitScript(cwd, `test "$(cat a.bin)" = one; touch b.bin; seq 9000 > a.bin${save}`);
  expect([files, readBlob(cwd, `${commit}:a.bin`)]).toEqual([['a.bin'], expect.stringContaining('oid sha256:')]);
  expect(
    runShell(cwd, `git push -q origin ${commit}:refs/heads/new >&2; git checkout -q ${commit}; tail -1 a.bin`),
  ).toBe('9000');
});

it.each(SAVE)("shows the agent git-crypt's files in the clear, and commits them encrypted%s", async (save) => {
  const cwd = createRepository();
  runShell(
    cwd,
    `git-crypt init; echo 'key filter=git-crypt diff=git-crypt' > .gitattributes; echo old > key; git add .; git commit -qm Key`,
  );
  const { commit, files } = await commitScript(cwd, `test "$(cat key)" = old; echo fresh > key${save}`);
  expect([files, readBlob(cwd, `${commit}:key`)]).toEqual([['key'], expect.stringMatching(/^\0GITCRYPT/)]);
  expect(runShell(cwd, `git checkout -q ${commit}; cat key`)).toBe('fresh');
});
