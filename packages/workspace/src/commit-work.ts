import { realpath } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { LlmorchError, type Message } from '@llmorch/protocol';
import type { Authorship } from './authorship.ts';
import type { FileChanges } from './changes.ts';
import type { Checkout } from './checkout.ts';
import { copyIndex, isBlob, tryLstat } from './files.ts';
import { extendGit, type Git, runGitList } from './git.ts';
import { type GitPath, toDiskPath, toText } from './git-path.ts';
import { message } from './messages.ts';
import { isDeclaredSubmodule, listUnignoredFiles } from './nested-repositories.ts';
import { type AgentCommits, findAgentCommits } from './private-git.ts';
import { commitTree } from './repository.ts';
import { writeTree } from './write-tree.ts';

export interface Commit {
  commit: string;
  /** Work that a branch cannot contain. Its `commit` is a child of the other, with nested files as ordinary ones. */
  rejected?: { error: LlmorchError; commit: string };
}

export async function commitWork(
  checkout: Checkout,
  authorship: Authorship,
  start: string,
  text: string,
): Promise<Commit> {
  const { git } = checkout;
  await authorship.attributeChanges('agent');
  const work = authorship.getWork();
  const agentCommits = await findAgentCommits(checkout, start);
  // Commits that include byproducts of `setup`, as after `git add -A`, are squashed to keep those out of history.
  const history = agentCommits?.files.some(authorship.isByproduct) ? undefined : agentCommits;
  for (const path of agentCommits ? await filterIgnoredFiles(checkout, agentCommits.files) : [])
    work.set(path, { now: 'file' });

  let tree = work.size > 0 ? await writeCheckoutTree(checkout, work) : start;
  const uncommittable = new Map<GitPath, Message>();
  for (const path of authorship.listChangedRepositories())
    uncommittable.set(path, message('batch.submoduleEdited', { path: toText(path) }));
  for (const [path, { now, was }] of work) {
    if (now !== 'repository' || was || (await isDeclaredSubmodule(git, tree, path))) continue;
    uncommittable.set(path, message('batch.nestedRepository', { path: toText(path) }));
  }
  if (uncommittable.size > 0) {
    for (const path of uncommittable.keys()) work.delete(path);
    tree = await writeCheckoutTree(checkout, work);
  }

  const commit = await commitOnTop(git, tree, start, uncommittable.size === 0 ? history : undefined, text);
  const [errorMessage] = uncommittable.values();
  if (!errorMessage) return { commit };
  const fullWork = await addNestedFiles(checkout, work, [...uncommittable.keys()], start);
  const fullCommit = await commitTree(git, await writeCheckoutTree(checkout, fullWork), commit, text);
  return { commit, rejected: { error: new LlmorchError('invalid_output', errorMessage), commit: fullCommit } };
}

/** Creates a commit only if `tree` differs from its parent's. `tree` may be the commit `start`. */
async function commitOnTop(git: Git, tree: string, start: string, agentCommits: AgentCommits, text: string) {
  const hasSameTree = async (commit: string) =>
    tree === commit || tree === (await git(['rev-parse', `${commit}^{tree}`]));
  if (await hasSameTree(start)) return start;
  await agentCommits?.copyToRepository();
  return agentCommits && (await hasSameTree(agentCommits.head))
    ? agentCommits.head
    : commitTree(git, tree, agentCommits?.head ?? start, text);
}

/** Writes the checkout's initial tree with `changes` applied. */
export async function writeCheckoutTree(checkout: Checkout, changes: FileChanges): Promise<string> {
  const { git, root, tempDirectory, index } = checkout;
  const env = { GIT_INDEX_FILE: join(tempDirectory, 'staged') };
  await copyIndex(index, env.GIT_INDEX_FILE);
  return writeTree({ git: extendGit(git, { env }), root, tempDirectory }, changes);
}

/** Returns the files in `committed` that git ignores. */
async function filterIgnoredFiles({ git, root }: Checkout, committed: readonly GitPath[]): Promise<GitPath[]> {
  const visible = new Set(await runGitList(git, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']));
  const ignoredFiles: GitPath[] = [];
  for (const path of new Set(committed)) {
    if (visible.has(path) || !isBlob(await tryLstat(toDiskPath(root, path)))) continue;
    const directory = toDiskPath(root, dirname(path));
    if (directory.equals(await realpath(directory, 'buffer'))) ignoredFiles.push(path);
  }
  return ignoredFiles;
}

async function addNestedFiles({ git, root }: Checkout, work: FileChanges, directories: GitPath[], id: string) {
  const changes: FileChanges = new Map(work);
  for (const directory of directories) {
    changes.set(directory, { now: 'gone', was: { mode: '0', id } });
    for (const file of await listUnignoredFiles(join(root, toText(directory)), git))
      changes.set(`${directory}/${file}`, { now: 'file' });
  }
  return changes;
}
