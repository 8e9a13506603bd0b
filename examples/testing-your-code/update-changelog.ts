import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { LlmorchError, type Runner } from '@llmorch/orchestrator';

/** The code under test. `agents` is a parameter, so that a test can inject a runner with a scripted model. */
export async function updateChangelog(agents: Runner, cwd: string, version: string): Promise<'updated' | 'too long'> {
  const readChangelog = () => readFile(join(cwd, 'CHANGELOG.md'), 'utf8').catch(() => '');
  try {
    await agents.run(`Add version ${version} to CHANGELOG.md.`, {
      cwd,
      permissions: 'edit',
      check: async () => ((await readChangelog()).includes(version) ? undefined : `CHANGELOG.md lacks ${version}.`),
    });
    return 'updated';
  } catch (error) {
    if (error instanceof LlmorchError && error.code === 'context_exceeded') return 'too long';
    throw error;
  }
}
