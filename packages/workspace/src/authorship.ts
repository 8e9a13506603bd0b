import { stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createSigner, type FileChanges, listChanges } from './changes.ts';
import type { Checkout } from './checkout.ts';
import { forEachFile, tryLstat } from './files.ts';
import { runGitList } from './git.ts';
import { type GitPath, listParentDirectories, toDiskPath, toText } from './git-path.ts';
import { describeUnpushedWork } from './nested-repositories.ts';

export type Authorship = ReturnType<typeof trackAuthorship>;

/** Tracks the author of each change in a checkout, to separate the task's work from command byproducts. */
export function trackAuthorship({ git, root, tempDirectory }: Checkout, submodules: readonly GitPath[]) {
  const computeSignature = createSigner();
  const work = new Set<GitPath>();
  const changedRepositories = new Set<GitPath>();
  let changes: FileChanges = new Map();
  let signatures = new Map<GitPath, string>();
  let repositoryStates = new Map<GitPath, string>();
  let ignored = { paths: new Set<GitPath>(), since: 0 };

  /** A command's ignored output becomes untracked if the agent edits `.gitignore`, but is not the agent's work. */
  async function wasIgnoredByproduct(path: GitPath): Promise<boolean> {
    if (![path, ...listParentDirectories(path)].some((candidate) => ignored.paths.has(candidate))) return false;
    return ((await tryLstat(toDiskPath(root, path)))?.ctimeMs ?? Infinity) < ignored.since;
  }

  async function recordIgnoredPaths(): Promise<void> {
    const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
    const paths = await runGitList(git, args);
    // File timestamps are coarser than `Date.now()`, so a marker file supplies the time.
    const marker = join(tempDirectory, 'marker');
    await writeFile(marker, '.');
    ignored = { paths: new Set(paths.map((path) => path.replace(/\/$/, ''))), since: (await stat(marker)).ctimeMs };
  }

  /** Attributes every change since the previous call to `author`. */
  async function attributeChanges(author: 'setup' | 'agent' | 'verify'): Promise<void> {
    const [previousSignatures, previousStates] = [signatures, repositoryStates];
    changes = await listChanges(git, root);
    [signatures, repositoryStates] = [new Map(), new Map()];
    await forEachFile(changes, async ([path, { now, was }]) => {
      const signature = now === 'file' ? await computeSignature(toDiskPath(root, path)) : now;
      signatures.set(path, signature);
      if (signature === previousSignatures.get(path) || author === 'setup') return;
      if (was || (author === 'agent' && !(await wasIgnoredByproduct(path)))) work.add(path);
    });
    const nested = [...changes].filter(([, { now }]) => now === 'repository').map(([path]) => path);
    for (const path of new Set([...submodules, ...nested])) {
      // The agent removed the submodule, or replaced it with a symlink.
      if ((changes.get(path)?.now ?? 'repository') !== 'repository') continue;
      const state = await describeUnpushedWork(join(root, toText(path)), git, computeSignature);
      if (state) repositoryStates.set(path, state);
      if (author === 'agent' && state !== (previousStates.get(path) ?? '')) changedRepositories.add(path);
    }
    if (author !== 'agent') await recordIgnoredPaths();
  }

  return {
    attributeChanges,
    /** Returns the agent's changes, and those of `verify` to tracked files, as of the last attribution. */
    getWork: (): FileChanges => new Map([...changes].filter(([path]) => work.has(path))),
    /** Whether only `setup` or `verify` created or changed `path`. */
    isByproduct: (path: GitPath) => changes.has(path) && !work.has(path),
    /** Lists the nested repositories that the agent has modified. */
    listChangedRepositories: () => [...changedRepositories].filter((path) => repositoryStates.has(path)),
  };
}
