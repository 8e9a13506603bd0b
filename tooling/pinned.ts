import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The directory that contains the executables of the pinned agent CLIs. */
export const pinnedBin = join(import.meta.dirname, 'agents/node_modules/.bin');

export function installPinnedAgents(): void {
  installFromLockfile('agents', '1.6 GB', ['ci']);
}

/** Installs the catalog's pinned CLIs if necessary and prepends their directory to `PATH`, which recipes inherit. */
export function useCatalogAgents(): void {
  // `npm ci` rejects this lockfile, because it lists Kilo's binary only for Linux x64.
  installFromLockfile('catalog', '500 MB', ['install', '--no-save', '--ignore-scripts']);
  process.env.PATH = [join(import.meta.dirname, 'catalog/node_modules/.bin'), process.env.PATH].join(delimiter);
}

/** Runs npm with `args` in `tooling/directoryName`, unless its lockfile is unchanged since the last installation. */
function installFromLockfile(directoryName: string, size: string, args: string[]): void {
  const cwd = join(import.meta.dirname, directoryName);
  const lockfile = readFileSync(join(cwd, 'package-lock.json'), 'utf8');
  const stampPath = join(cwd, 'node_modules/.installed-lock');
  if (existsSync(stampPath) && readFileSync(stampPath, 'utf8') === lockfile) return;
  process.stderr.write(`Installing the pinned CLIs into tooling/${directoryName} (${size}, once)…\n`);
  const flags = ['--no-audit', '--no-fund', '--engine-strict=false', '--loglevel=error'];
  execFileSync('npm', [...args, ...flags], { cwd, stdio: ['ignore', 2, 2] });
  writeFileSync(stampPath, lockfile);
}
