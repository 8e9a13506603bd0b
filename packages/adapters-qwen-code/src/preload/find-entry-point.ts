import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'));

/**
 * Returns the script that the npm launcher would run, or `undefined` if the real path `launcher` is another file. The
 * CLI installs self-updates in `userDirectory`, and these take precedence until the launcher is reinstalled.
 */
export function findEntryPoint(launcher: string, userDirectory: string): string | undefined {
  if (basename(launcher) !== 'cli-entry.js') return undefined;
  const candidates = [findUpdatedEntryPoint(launcher, userDirectory), join(dirname(launcher), 'cli.js')];
  return candidates.find((path) => path && existsSync(path));
}

function findUpdatedEntryPoint(launcher: string, userDirectory: string): string | undefined {
  const launcherHash = createHash('sha256').update(launcher).digest('hex').slice(0, 16);
  const updatesDirectory = join(userDirectory, 'updates/npm', launcherHash);
  try {
    const { version, baseVersion, bootstrapCtimeMs } = readJson(join(updatesDirectory, 'active.json'));
    const manifest = readJson(join(dirname(launcher), 'package.json'));
    if (baseVersion !== manifest.version || bootstrapCtimeMs !== statSync(launcher).ctimeMs) return undefined;
    return join(updatesDirectory, 'versions', version, 'node_modules/@qwen-code/qwen-code/cli.js');
  } catch {
    return undefined;
  }
}
