import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { getErrorMessage, LlmorchError } from '@llmorch/protocol';
import { message } from './messages.ts';
import { removeDirectory } from './remove-directory.ts';
import { acquireWatchdog } from './watchdog-client.ts';

export interface TempDirectory extends AsyncDisposable {
  readonly path: string;
  remove(): Promise<void>;
}

/** Creates a private temp directory, named `name` if that is unused. Deleted by `remove` or when this process exits. */
export function createTempDirectory(name?: string): TempDirectory {
  const path = createUniqueDirectory(name);
  const { watch, release } = acquireWatchdog();
  watch({ directory: path });
  const removeTempDirectory = () => removeDirectory(path).then(release, release);
  return { path, remove: removeTempDirectory, [Symbol.asyncDispose]: removeTempDirectory };
}

function createUniqueDirectory(name?: string): string {
  try {
    const parent = realpathSync(tmpdir());
    return (name && tryCreateDirectory(join(parent, basename(name)))) || mkdtempSync(join(parent, 'llmorch-'));
  } catch (cause) {
    const errorMessage = message('scratch.failed', { path: tmpdir(), detail: getErrorMessage(cause) });
    throw new LlmorchError('internal', errorMessage, { cause });
  }
}

function tryCreateDirectory(path: string): string | undefined {
  try {
    mkdirSync(path, { mode: 0o700 });
    return path;
  } catch {
    return undefined;
  }
}
