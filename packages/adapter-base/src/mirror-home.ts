import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { rejectUnknownKeys } from '@llmorch/runtime';

export interface HomeMirror {
  /** The user's settings directory. */
  readonly original: string;
  /** Entries of `original` to symlink, such as a credentials file. Missing entries are skipped. */
  readonly linked?: readonly string[];
  /** Directories to symlink, which are created in `original` if missing, such as the transcript directory. */
  readonly kept?: readonly string[];
  /** Files to write instead of the user's, as content by file name. An object is serialized as JSON. */
  readonly written?: Readonly<Record<string, string | object>>;
}

/** Creates a private CLI settings directory at `directory`, with the user's credentials but not their allow rules. */
export function mirrorHome(directory: string, mirror: HomeMirror): void {
  rejectUnknownKeys(mirror, { original: true, linked: true, kept: true, written: true }, 'mirrorHome');
  const { original, linked = [], kept = [], written = {} } = mirror;
  const prepareEntryPath = (name: string) => {
    mkdirSync(dirname(join(directory, name)), { recursive: true, mode: 0o700 });
    return join(directory, name);
  };
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  for (const [name, content] of Object.entries(written)) {
    writeFileSync(prepareEntryPath(name), typeof content === 'string' ? content : JSON.stringify(content), {
      mode: 0o600,
    });
  }
  for (const name of kept) {
    try {
      mkdirSync(join(original, name), { recursive: true, mode: 0o700 });
    } catch {
      // As with the CLI itself, a read-only home directory only disables `resume`.
    }
  }
  for (const name of [...linked, ...kept]) {
    if (existsSync(join(original, name))) symlinkSync(join(original, name), prepareEntryPath(name));
  }
}
