import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Marks a start directory as a project root, so that Codex reads no settings from its ancestors. */
export const ROOT_MARKER = '.llmorch-root';

export const getRuleCopyPath = (startDirectory: string, index: number) =>
  join(startDirectory, '.codex', 'rules', `${index}.rules`);

/**
 * Returns a directory in `tempDirectory` whose only settings are `rules`. Threads start there, because Codex reads
 * project settings from the thread's initial directory, but instruction files and `cwd` from each turn.
 */
export function ensureStartDirectory(tempDirectory: string, rules: readonly { readonly text: string }[]): string {
  const texts = rules.map(({ text }) => text);
  const digest = createHash('sha256').update(JSON.stringify(texts)).digest('hex');
  const path = join(realpathSync(tempDirectory), `start-${digest.slice(0, 16)}`);
  if (existsSync(join(path, ROOT_MARKER))) return path;
  mkdirSync(dirname(getRuleCopyPath(path, 0)), { recursive: true });
  for (const [index, text] of texts.entries()) writeFileSync(getRuleCopyPath(path, index), text);
  writeFileSync(join(path, ROOT_MARKER), '');
  return path;
}

/** Mirrors a trusted project's `directories` with symlinks, as nested directories in `startDirectory`. */
export function linkProject(startDirectory: string, directories: string[], rootMarkers: string[]): string[] {
  const mirrors: string[] = [];
  for (const directory of directories) {
    const mirror = mkdtempSync(join(mirrors.at(-1) ?? startDirectory, 'project-'));
    // Link every entry, because settings may refer to sibling files.
    for (const name of readdirSync(directory)) {
      if (!rootMarkers.includes(name)) symlinkSync(join(directory, name), join(mirror, name));
    }
    mirrors.push(mirror);
  }
  return mirrors;
}
