import { chmodSync, cpSync, mkdirSync, mkdtempSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import type { ScanResult } from '@llmorch/permissions';
import { tryLstat, tryReadLink } from '@llmorch/permissions';

/** A file or folder that a command had no right to create. */
export interface Removal {
  readonly path: string;
  /** It is kept, since somebody else may have made it while the command ran. */
  readonly movedTo: string;
}

/**
 * Linux can make only a path that exists read-only, and a link not at all. So this takes away the settings that have
 * appeared since `before`, and puts back the links that were replaced.
 */
export function sweep(before: ScanResult['protectedEntries'], now: Iterable<string>): Removal[] {
  const links = [...before].filter(([path, target]) => target !== undefined && tryReadLink(path) !== target);
  const planted = [...now].filter((path) => !before.has(path));
  const removals = [...planted, ...links.map(([path]) => path)]
    .sort()
    .flatMap((path) => (tryLstat(path) ? [moveAway(path)] : []));
  for (const [path, target = ''] of links) {
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(target, path);
  }
  return removals;
}

function moveAway(path: string): Removal {
  // A command may have made them read-only, to keep them there.
  for (const each of [dirname(path), path]) {
    const entry = tryLstat(each);
    if (entry?.isDirectory() && (entry.mode & 0o700) !== 0o700) chmodSync(each, entry.mode | 0o700);
  }
  const movedTo = join(mkdtempSync(join(tmpdir(), 'llmorch-refused-')), `${basename(path)}.refused`);
  try {
    renameSync(path, movedTo);
  } catch {
    try {
      cpSync(path, movedTo, { recursive: true, verbatimSymlinks: true });
    } finally {
      rmSync(path, { recursive: true, force: true });
    }
  }
  return { path, movedTo };
}
