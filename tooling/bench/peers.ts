import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

const peersDirectory = join(import.meta.dirname, 'peers');

export const getPeerPath = (path: string) => join(peersDirectory, 'node_modules', path);

/** Installs the peer libraries outside the pnpm workspace, so that no package can depend on a vendor's SDK. */
export function installPeers(): void {
  // No peer library requires its install script.
  const args = [
    'install',
    '--no-save',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--engine-strict=false',
    '--loglevel=error',
  ];
  execFileSync('npm', args, { cwd: peersDirectory, stdio: ['ignore', 'ignore', 'inherit'] });
}

/** Imports a peer library. `Module` declares the API in use, since the library may be absent during type checking. */
export function loadPeer<Module>(path: string): Promise<Module> {
  return import(getPeerPath(path));
}
