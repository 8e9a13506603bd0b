import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { RealCli, realClis } from '../real-clis.ts';

export type CliName = (typeof realClis)[number]['name'];

/** An installed version of a CLI. */
export interface Release {
  readonly cli: CliName;
  readonly version: string;
  /** The reasons that this version is tested, such as `oldest` or `latest`. */
  readonly roles: readonly string[];
  readonly command: string;
}

/** Named `node_modules` so that git, the compiler and the linter ignore it. */
export const installDirectory = join(import.meta.dirname, 'node_modules');
/** The list of installed releases, which `install.ts` writes and the test reads. */
export const matrixFile = join(installDirectory, 'matrix.json');

/** Each CLI's npm package, its executable, and the `past` versions whose results are in docs/providers.md. */
export const cliPackages: Record<CliName, { name: string; command: string; past: readonly string[] }> = {
  'claude-code': {
    name: '@anthropic-ai/claude-code',
    command: 'claude',
    past: ['2.1.190', '2.1.220', '2.1.250', '2.1.267', '2.1.282', '2.1.332', '2.1.345'],
  },
  codex: { name: '@openai/codex', command: 'codex', past: ['0.139.0', '0.154.0', '0.169.0', '0.172.0'] },
  gemini: { name: '@google/gemini-cli', command: 'gemini', past: ['0.45.2', '0.51.0', '0.58.0', '0.61.0'] },
  'qwen-code': {
    name: '@qwen-code/qwen-code',
    command: 'qwen',
    past: ['0.12.0', '0.15.10', '0.20.1', '0.21.10', '0.23.1', '0.24.4'],
  },
  opencode: { name: 'opencode-ai', command: 'opencode', past: ['1.14.34', '1.18.8', '1.18.33'] },
};

/** Returns the adapter's minimum version, read from its `unsupported_version` error for a stub of version 0.0.1. */
export async function getMinSupportedVersion({ name, recipe, create }: RealCli): Promise<string> {
  const home = mkdtempSync(join(tmpdir(), 'ancient-'));
  const command = join(home, 'cli');
  writeFileSync(command, '#!/bin/sh\n[ "$1" = --version ] && echo 0.0.1\n', { mode: 0o755 });
  const { env } = recipe.configure({ url: 'http://127.0.0.1', home, markers: home, user: 'plain' });
  const options = { command, allowedBinaries: [command], inheritEnv: false, env: { ...env, HOME: home } };
  const { error } = await create(options).diagnose();
  rmSync(home, { recursive: true });
  if (error?.code === 'unsupported_version') return String(error.params.oldest);
  throw new Error(`${name} did not reject version 0.0.1.`, { cause: error });
}
