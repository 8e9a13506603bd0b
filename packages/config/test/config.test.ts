import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { expandVariables } from '../src/expand-variables.ts';
import { chooseProviders, loadConfig } from '../src/index.ts';

afterEach(() => void vi.unstubAllEnvs());

const toPlaceholder = (name: string) => `$\{${name}}`;

it('expands process.env variables in env, and reports secrets under any name', () => {
  vi.stubEnv('WORK_KEY', 'a-long-dummy-value $& ');
  const env = { PLAIN: `<${toPlaceholder('WORK_KEY')}>`, KEPT: `$${toPlaceholder('HOME')} $HOME` };
  expect(expandVariables(env, 'config.yaml')).toEqual({
    env: { PLAIN: '<a-long-dummy-value $& >', KEPT: `${toPlaceholder('HOME')} $HOME` },
    secrets: expect.arrayContaining(['a-long-dummy-value $& ']),
  });
});

it('reports an unset variable only if its provider is selected', async () => {
  const file = join(mkdtempSync(join(tmpdir(), 'config-')), 'config.yaml');
  writeFileSync(
    file,
    `providers:\n  - codex\n  - { adapter: gemini, env: { GEMINI_API_KEY: "${toPlaceholder('GONE')}" } }\n`,
  );
  const config = await loadConfig(file);
  await expect(chooseProviders(config)).rejects.toThrow('"env.GEMINI_API_KEY" uses GONE, which is not set');
  expect(await chooseProviders(config, ['codex'])).toMatchObject([{ name: 'codex' }]);
});
