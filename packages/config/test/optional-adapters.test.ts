import { cpSync, mkdirSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, it } from 'vitest';

const packageDirectory = join(import.meta.dirname, '..');
const PROGRAM = `
  import { chooseProviders } from './dist/index.js';
  const outcome = await chooseProviders({ file: 'config.yaml' }, JSON.parse(process.argv[2]) ?? undefined).then(
    (providers) => providers.map(({ name }) => name),
    ({ code, message }) => ({ code, message }),
  );
  console.log(JSON.stringify(outcome));`;

/** Calls `chooseProviders` in a copy of the built package that has only its dependencies and the Codex adapter. */
async function chooseWithOnlyCodexAdapter(commandsOnPath: string[], names?: string[]): Promise<unknown> {
  const project = mkdtempSync(join(tmpdir(), 'config-'));
  for (const path of ['dist', 'package.json'])
    cpSync(join(packageDirectory, path), join(project, path), { recursive: true });
  const { dependencies } = JSON.parse(readFileSync(join(project, 'package.json'), 'utf8'));
  for (const name of [...Object.keys(dependencies), '@llmorch/adapters-codex']) {
    const link = join(project, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(packageDirectory, 'node_modules', name), link);
  }
  for (const command of commandsOnPath) writeFileSync(join(project, command), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  writeFileSync(join(project, 'main.js'), PROGRAM);
  const options = { cwd: project, env: { PATH: project, HOME: project }, extendEnv: false };
  return JSON.parse((await execa(process.execPath, ['main.js', JSON.stringify(names ?? null)], options)).stdout);
}

const missingGeminiError = { code: 'not_installed', message: expect.stringContaining('@llmorch/adapters-gemini') };

it('names the package of a selected adapter that is not installed', async () => {
  expect(await chooseWithOnlyCodexAdapter([], ['gemini'])).toEqual(missingGeminiError);
});

it('ignores the CLIs on PATH whose adapter is not installed', async () => {
  expect(await chooseWithOnlyCodexAdapter(['claude', 'codex', 'gemini'])).toEqual(['codex']);
});

it('names a package if no CLI on PATH has its adapter installed', async () => {
  expect(await chooseWithOnlyCodexAdapter(['gemini', 'qwen'])).toEqual(missingGeminiError);
});
