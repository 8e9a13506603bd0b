import { tmpdir } from 'node:os';
import { expect, it } from 'vitest';
import { createGit, tryGit } from './git.ts';

const runAlias = (script: string) => createGit(tmpdir())(['test'], { settings: [`alias.test=!${script}`] });

it('rejects with the reason git_failed and the exit code, which tryGit converts to undefined', async () => {
  await expect(runAlias('exit 3')).rejects.toMatchObject({ code: 'invalid_input', reason: 'git_failed', exitCode: 3 });
  expect(await tryGit(runAlias('exit 3'))).toBeUndefined();
});

it('does not take a killed git for a negative answer', async () => {
  await expect(tryGit(runAlias('kill -KILL $PPID'))).rejects.toMatchObject({ code: 'internal', reason: 'git_failed' });
});
