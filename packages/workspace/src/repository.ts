import { resolve } from 'node:path';
import { quoteShellWords } from '@llmorch/process';
import { createInputError, type LlmorchError, toLlmorchError } from '@llmorch/protocol';
import { createGit, extendGit, type Git, tryGit } from './git.ts';
import { message } from './messages.ts';
import { type GitSettings, getDisablingOverrides, readGitSettings, relocateFilters } from './settings.ts';

/** A directory of the user's, and the repository that contains it. */
export interface Repository {
  readonly directory: string;
  readonly root: string;
  /** The path from `root` to `directory`: empty, or with a trailing slash. */
  readonly prefix: string;
  readonly gitDir: string;
  /** The `.git` directory that the user's linked worktrees share. */
  readonly commonDir: string;
  readonly settings: GitSettings;
  /** The filter settings for a checkout, which replace the repository's. */
  readonly filters: readonly [name: string, command: string][];
  /** Runs in `root`, with remotes and the repository's configured executables disabled. */
  readonly git: Git;
  /** Returns git for a checkout at `tree`, with the repository's objects, filters and promisor remote. */
  createCheckoutGit(tree: string, index: string): Git;
}

// The user's values describe their clone's file system, which may differ from the checkout's.
const FILE_SYSTEM_SETTINGS = [
  ...(process.platform === 'win32' ? [] : ['core.fileMode=true', 'core.symlinks=true']),
  ...(process.platform === 'linux' ? ['core.ignoreCase=false'] : []),
];

export async function openRepository(directory: string): Promise<Repository> {
  const localGit = createGit(directory);
  const queries = ['--is-inside-work-tree', '--absolute-git-dir', '--git-common-dir', '--show-cdup', '--show-prefix'];
  const output = await localGit(['rev-parse', ...queries]).catch((error: LlmorchError) => {
    if (error.code !== 'invalid_input') throw error;
    throw createInputError(
      message('batch.notRepository', { folder: directory, output: error.params.output ?? error.wording }),
    );
  });
  const [isInsideWorkTree, gitDir = '', commonDir = '', pathToRoot = '', prefix = ''] = output.split('\n');
  if (isInsideWorkTree !== 'true') throw createInputError(message('batch.bareRepository', { folder: directory }));
  const root = resolve(directory, pathToRoot);
  const settings = await readGitSettings(localGit);
  const safeSettings = getDisablingOverrides(settings);
  const filters = relocateFilters(settings, `cd ${quoteShellWords([root])}`);
  const checkoutSettings = [
    ...safeSettings.filter((setting) => !setting.startsWith('filter.')),
    ...filters.map(([name, command]) => `${name}=${command}`),
  ];
  return {
    directory,
    root,
    prefix,
    gitDir,
    commonDir: resolve(directory, commonDir),
    settings,
    filters,
    git: extendGit(createGit(root), { settings: safeSettings, env: { GIT_ALLOW_PROTOCOL: '' } }),
    createCheckoutGit: (tree, index) =>
      extendGit(createGit(tree), {
        settings: [...checkoutSettings, ...FILE_SYSTEM_SETTINGS],
        env: { GIT_DIR: gitDir, GIT_WORK_TREE: tree, GIT_INDEX_FILE: index },
      }),
  };
}

/** Resolves with `undefined` if `directory` is not in a usable repository. Resource errors still reject. */
export function tryOpenRepository(directory: string): Promise<Repository | undefined> {
  return openRepository(directory).catch((error) => {
    if (toLlmorchError(error).code === 'internal') throw error;
    return undefined;
  });
}

/** Resolves `revision` to a commit id, or to `undefined` if it does not exist. */
export function resolveCommit(git: Git, revision: string): Promise<string | undefined> {
  return tryGit(git(['rev-parse', '--quiet', '--verify', '--end-of-options', `${revision}^{commit}`]));
}

export async function isAncestor(git: Git, ancestor: string, descendant: string): Promise<boolean> {
  return (await tryGit(git(['merge-base', '--is-ancestor', ancestor, descendant]))) !== undefined;
}

const FALLBACK_IDENTITY = ['user.name=llmorch', 'user.email=llmorch@localhost'];

/** Uses the user's identity if one is configured. Does not sign, because signing may prompt for a passphrase. */
export async function commitTree(git: Git, tree: string, parent: string | undefined, text: string): Promise<string> {
  const args = ['commit-tree', '--no-gpg-sign', ...(parent ? ['-p', parent] : []), tree];
  const commitAs = (identity: string[]) =>
    git(args, { input: text, settings: ['i18n.commitEncoding=UTF-8', ...identity] });
  return (await tryGit(commitAs(['user.useConfigOnly=true']))) ?? commitAs(FALLBACK_IDENTITY);
}
