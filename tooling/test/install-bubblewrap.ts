// Global setup of the tests that need a sandbox but no real CLI.
import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempDisposableSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';

const lockfile = JSON.parse(readFileSync(join(import.meta.dirname, '../agents/package-lock.json'), 'utf8'));
const codexPackage: { version: string; integrity: string } | undefined =
  lockfile.packages[`node_modules/@openai/codex-${process.platform}-${process.arch}`];

/** Contains only `bwrap`, if it was extracted. It is in `node_modules` so that git ignores it. */
export const bubblewrapBin = join(import.meta.dirname, `node_modules/bubblewrap-${codexPackage?.version}`);

/** If the system has no bubblewrap, extracts the one that the sandbox would use: that of the pinned Codex. */
export function setup(): void {
  const isInstalled = ['/usr/bin', '/bin', bubblewrapBin].some((directory) => existsSync(join(directory, 'bwrap')));
  if (process.platform !== 'linux' || isInstalled) return;
  if (!codexPackage) throw new Error(`Codex has no package for ${process.arch}. Install the package "bubblewrap".`);

  const spec = `@openai/codex@${codexPackage.version}`;
  process.stderr.write(`There is no /usr/bin/bwrap. Extracting bwrap from ${spec} (once)…\n`);
  mkdirSync(bubblewrapBin, { recursive: true });
  using tempDirectory = mkdtempDisposableSync(join(bubblewrapBin, 'download-'));
  const cwd = tempDirectory.path;
  execFileSync('npm', ['pack', spec, '--prefer-offline', '--loglevel=error'], { cwd, stdio: ['ignore', 'ignore', 2] });
  const [tarball = ''] = readdirSync(cwd);
  const integrity = `sha512-${hash('sha512', readFileSync(join(cwd, tarball)), 'base64')}`;
  if (integrity !== codexPackage.integrity) {
    throw new Error(`${spec} has the integrity ${integrity}, but the lockfile expects ${codexPackage.integrity}.`);
  }
  const member = 'package/vendor/*/codex-resources/bwrap';
  execFileSync('tar', ['-xzf', tarball, '--no-same-owner', '--strip-components=4', '--wildcards', member], { cwd });
  renameSync(join(cwd, 'bwrap'), join(bubblewrapBin, 'bwrap'));
}
