import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { FileChanges } from './changes.ts';
import { forEachFile, getGitMode, readBlob, tryLstat } from './files.ts';
import { type Git, runGitList } from './git.ts';
import { type GitPath, quotePath, toDiskPath, toQuotedLines } from './git-path.ts';

interface Staging {
  /** Uses a private index, which `writeTree` modifies. */
  git: Git;
  root: string;
  /** A private directory. */
  tempDirectory: string;
}

/** Writes the tree of the index with exactly `changes` applied. */
export async function writeTree(staging: Staging, changes: FileChanges): Promise<string> {
  const { git } = staging;
  const preserved = await getPreservedEntries(staging, changes);
  const toRemovalEntry = (id = '') => `0 ${'0'.repeat(id.length)}`;
  for (const [path, { now, was }] of changes) if (now === 'gone' && was) preserved.set(path, toRemovalEntry(was.id));
  const rest = [...changes].filter(([path, { now }]) => now !== 'gone' && !preserved.has(path)).map(([path]) => path);
  await stageEntries(git, preserved);
  if (rest.length > 0) await git(['update-index', '--add', '--replace', '--stdin'], { input: toQuotedLines(rest) });
  // A partial clone lacks some objects, and need not fetch them to write a tree.
  return git(['write-tree', '--missing-ok']);
}

/** Sets entries of the index, each given as `MODE ID`. */
export async function stageEntries(git: Git, entries: ReadonlyMap<GitPath, string>): Promise<void> {
  const input = [...entries].map(([path, entry]) => `${entry}\t${quotePath(path)}\n`).join('');
  if (input) await git(['update-index', '--index-info'], { input });
}

/**
 * Git would apply the current attributes and filters to a tracked file, even if at most one line changed. So a file
 * that is unchanged since checkout keeps its blob, and one that was committed with CRLF keeps CRLF.
 */
async function getPreservedEntries({ git, root, tempDirectory }: Staging, changes: FileChanges) {
  const entries = new Map<GitPath, string>();
  const edited = [...changes].flatMap(([path, { now, was }]) =>
    now === 'file' && was?.mode.startsWith('100') ? [{ path, id: was.id }] : [],
  );
  if (edited.length === 0) return entries;
  const originals = join(tempDirectory, 'originals');
  const withCrlf = new Map<GitPath, string>();
  try {
    const input = toQuotedLines(edited.map(({ path }) => path));
    await git(['checkout-index', '--force', `--prefix=${originals}/`, '--stdin'], { input });
    await forEachFile(edited, async ({ path, id }) => {
      const [before, after] = await Promise.all(
        [originals, root].map((directory) => readFileInfo(toDiskPath(directory, path), id.length)),
      );
      if (!before || !after) return;
      if (before.id === after.id) entries.set(path, `${after.mode} ${id}`);
      else if (before.id === id && before.hasCr) withCrlf.set(path, after.mode);
    });
  } finally {
    await rm(originals, { recursive: true, force: true });
  }
  const paths = await excludeFilteredPaths(git, [...withCrlf.keys()]);
  if (paths.length === 0) return entries;
  const input = toQuotedLines(paths);
  const ids = (await git(['hash-object', '-w', '--no-filters', '--stdin-paths'], { input })).split('\n');
  for (const [index, path] of paths.entries()) entries.set(path, `${withCrlf.get(path)} ${ids[index]}`);
  return entries;
}

async function readFileInfo(file: Buffer, idLength: number) {
  const stats = await tryLstat(file);
  return stats?.isFile() ? { mode: getGitMode(stats), ...(await readBlob(file, stats, idLength)) } : undefined;
}

/** A filter may encrypt the file, so it is never bypassed. */
async function excludeFilteredPaths(git: Git, paths: GitPath[]): Promise<GitPath[]> {
  if (paths.length === 0) return paths;
  const lines = (await git(['check-attr', '--stdin', 'filter'], { input: toQuotedLines(paths) })).split('\n');
  return paths.filter((_, index) => /: (unspecified|unset)$/.test(lines[index] ?? ''));
}

/** `tag` is that of `git ls-files -v`: `H` is an ordinary entry, and `S` is outside a sparse checkout. */
export async function readIndex(git: Git): Promise<{ path: GitPath; mode: string; id: string; tag: string }[]> {
  return (await runGitList(git, ['ls-files', '-z', '-v', '--stage'])).map((line) => {
    const tab = line.indexOf('\t');
    const [tag = '', mode = '', id = ''] = line.slice(0, tab).split(' ');
    return { path: line.slice(tab + 1), mode, id, tag };
  });
}
