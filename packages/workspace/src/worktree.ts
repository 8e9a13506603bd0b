import { mkdir } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { rejectUnknownKeys } from '@llmorch/runtime';
import { type Authorship, trackAuthorship } from './authorship.ts';
import { listChangedPaths } from './changes.ts';
import type { Checkouts } from './checkout.ts';
import { type Commit, commitWork, writeCheckoutTree } from './commit-work.ts';
import { toText } from './git-path.ts';
import { listSubmodules } from './nested-repositories.ts';
import { createPrivateGit, setPrivateHead } from './private-git.ts';
import type { Repository } from './repository.ts';

interface WorktreeOptions {
  base: string;
  /** The commit to resume from, a descendant of `base`. */
  start?: string;
  directoryName?: string;
}

/** Opens a task's private repository, in a temp directory. Git commands in it do not affect the user's repository. */
export async function openWorktree(checkouts: Checkouts, repository: Repository, options: WorktreeOptions) {
  rejectUnknownKeys(options, { base: true, start: true, directoryName: true }, 'openWorktree');
  const { base, start = base, directoryName } = options;
  const checkout = await checkouts.open(repository, base, directoryName);
  const { git, root } = checkout;
  const cwd = resolve(root, repository.prefix);
  /** `undefined` until `prepare` has succeeded. */
  let authorship: Authorship | undefined;
  const listFilesBetween = async (from: string, to: string) => (await listChangedPaths(git, from, to)).map(toText);

  return {
    /** The task's directory in the worktree. */
    cwd,
    /** The name of its temp directory. */
    directoryName: basename(checkout.tempDirectory),
    /** Resets the worktree for a new attempt. `setup` runs on the files of the base commit. */
    async prepare(setup?: () => Promise<void>, signal?: AbortSignal): Promise<void> {
      authorship = undefined;
      let submodules = await checkout.restore(signal);
      await createPrivateGit(checkout, base);
      await mkdir(cwd, { recursive: true });
      await setup?.();
      if (start !== base) {
        // A two-tree merge preserves the changes of `setup` to the other files.
        await git(['read-tree', '--reset', '-u', base, start], { signal });
        await setPrivateHead(checkout, start);
        await mkdir(cwd, { recursive: true });
        submodules = await listSubmodules(git, root);
      }
      const newAuthorship = trackAuthorship(checkout, submodules);
      if (setup) await newAuthorship.attributeChanges('setup');
      authorship = newAuthorship;
    },
    /** Runs `verify`. The commit includes its changes to tracked files, but not the files that it creates. */
    async runVerification<T>(command: () => Promise<T>): Promise<T> {
      await authorship?.attributeChanges('agent');
      try {
        return await command();
      } finally {
        await authorship?.attributeChanges('verify');
      }
    },
    /** Lists the files in which the current work differs from `commit`. */
    async listChangesSince(commit: string): Promise<string[]> {
      await authorship?.attributeChanges('agent');
      const work = authorship?.getWork();
      return listFilesBetween(commit, work?.size ? await writeCheckoutTree(checkout, work) : start);
    },
    /** Commits the current work on top of the agent's commits. Returns the start commit if there is no change. */
    commit: async (text: string): Promise<Commit> =>
      authorship ? commitWork(checkout, authorship, start, text) : { commit: start },
    /** Returns the changed files and the patch between two commits. `limit` is the patch's maximum size in bytes. */
    async compare(from: string, to: string, limit: number) {
      if (from === to) return { files: [], patch: { text: '', truncated: false } };
      const args = ['diff-tree', '-r', '--patch', '--find-renames', '--no-ext-diff', '--no-textconv', from, to];
      const [files, text] = await Promise.all([
        listFilesBetween(from, to),
        git(args, { limit, settings: ['core.quotePath=false'] }),
      ]);
      const truncated = Buffer.byteLength(text) >= limit;
      // Truncates at a line end, because the masker does not match part of a secret.
      const patch = truncated ? text.slice(0, text.lastIndexOf('\n', limit) + 1) : `${text}\n`.trimStart();
      return { files, patch: { text: patch, truncated } };
    },
    close: checkout.remove,
    [Symbol.asyncDispose]: checkout.remove,
  };
}
