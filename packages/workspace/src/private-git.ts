// The `.git` that the agent uses. It has the user's objects as alternates, and separate refs, stash and config. llmorch
// never runs git with that config, which the agent can modify.
import { existsSync } from 'node:fs';
import { copyFile, cp, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Checkout } from './checkout.ts';
import { copyIndex } from './files.ts';
import { createGit, extendGit, runGitList, tryGit } from './git.ts';
import { quotePath, toGitPath } from './git-path.ts';
import { isAncestor, type Repository } from './repository.ts';

/** Settings that git also needs in a sandbox, where the user's config is hidden. */
const COPIED_SETTINGS = [
  'core.autocrlf',
  'core.eol',
  'core.sparsecheckout',
  'core.sparsecheckoutcone',
  'extensions.partialclone',
];
const IDENTITY_SETTING = /^(user\.(name|email)|remote\..*\.(promisor|partialclonefilter))$/;

const refLists = new WeakMap<Repository, Promise<string>>();

/** Returns the user's branches and tags in packed-refs format, without the branches of other tasks. */
function getPackedRefs(repository: Repository): Promise<string> {
  const args = ['for-each-ref', '--format=%(objectname) %(refname)', 'refs/heads', 'refs/tags', 'refs/remotes'];
  const listRefs = async () =>
    (await repository.git(args, { encoding: 'latin1' }))
      .split('\n')
      .filter((line) => line && !line.includes(' refs/heads/llmorch/'))
      .map((line) => `${line}\n`)
      .join('');
  const refs = refLists.getOrInsertComputed(repository, listRefs);
  refs.catch(() => refLists.delete(repository));
  return refs;
}

export async function createPrivateGit(checkout: Checkout, commit: string): Promise<void> {
  const { repository, root, tempDirectory } = checkout;
  const { commonDir, gitDir, settings, filters } = repository;
  const toPrivatePath = (path: string) => join(root, '.git', path);
  const directories = ['objects/info', 'objects/pack', 'refs/heads', 'refs/tags', 'info'];
  await Promise.all(directories.map((path) => mkdir(toPrivatePath(path), { recursive: true })));
  const includedConfig = join(tempDirectory, 'config');
  const privateSettings: [string, string][] = [
    ['include.path', includedConfig],
    ['core.repositoryformatversion', '1'],
    ['core.bare', 'false'],
    ['core.fsmonitor', 'false'],
    ['gc.auto', '0'],
    ['maintenance.auto', 'false'],
    ['extensions.objectformat', commit.length === 40 ? 'sha1' : 'sha256'],
    ...[...settings].filter(([name]) => COPIED_SETTINGS.includes(name)),
  ];
  const identity = [...settings].filter(([name]) => IDENTITY_SETTING.test(name));
  const copyFileIfExists = (directory: string, path: string) =>
    existsSync(join(directory, path)) && copyFile(join(directory, path), toPrivatePath(path));
  await Promise.all([
    writeFile(includedConfig, formatGitConfig([['include.path', join(commonDir, 'config')], ...identity, ...filters])),
    writeFile(toPrivatePath('config'), formatGitConfig(privateSettings)),
    writeFile(toPrivatePath('objects/info/alternates'), `${join(commonDir, 'objects')}\n`),
    getPackedRefs(repository).then((refs) => writeFile(toPrivatePath('packed-refs'), refs, 'latin1')),
    ...['shallow', 'info/exclude', 'info/attributes'].map((path) => copyFileIfExists(commonDir, path)),
    copyFileIfExists(gitDir, 'info/sparse-checkout'),
    setPrivateHead(checkout, commit),
  ]);
}

/** Detaches the private HEAD at `commit`, and copies `index`, which must match that commit. */
export async function setPrivateHead({ root, index }: Checkout, commit: string): Promise<void> {
  await Promise.all([writeFile(join(root, '.git/HEAD'), `${commit}\n`), copyIndex(index, join(root, '.git/index'))]);
}

function formatGitConfig(settings: readonly (readonly [string, string])[]): string {
  const quoteValue = (value: string) => `"${value.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
  const formatSection = ([name, value]: readonly [string, string]) => {
    const [, section, subsection, key] = /^([^.]+)(?:\.(.*))?\.([^.]+)$/s.exec(name) ?? [];
    return `[${section}${subsection === undefined ? '' : ` ${quoteValue(subsection)}`}]\n\t${key} = ${quoteValue(value)}\n`;
  };
  return settings.map(formatSection).join('');
}

export type AgentCommits = Awaited<ReturnType<typeof findAgentCommits>>;

/** Returns the commits that the agent created on top of `start`, or `undefined` if there are none. */
export async function findAgentCommits({ repository, git, root }: Checkout, start: string) {
  const { commonDir } = repository;
  const gitDir = join(root, '.git');
  if ((await readFile(join(gitDir, 'HEAD'), 'utf8').catch(() => start)).trim() === start) return undefined;
  const head = await tryGit(
    createGit(root)(['rev-parse', '--verify', 'HEAD'], { env: { GIT_DIR: gitDir, GIT_ALLOW_PROTOCOL: '' } }),
  );
  const gitWithAlternates = extendGit(git, {
    env: { GIT_ALTERNATE_OBJECT_DIRECTORIES: quotePath(toGitPath(join(gitDir, 'objects'))) },
  });
  if (!head || head === start || !(await isAncestor(gitWithAlternates, start, head))) return undefined;
  const input = `${await gitWithAlternates(['rev-list', head, `^${start}`])}\n`;
  const diffArgs = ['diff-tree', '--stdin', '--no-commit-id', '-r', '-m', '-z', '--name-only', '--no-renames'];
  return {
    head,
    /** Every file that any of the commits changes. */
    files: await runGitList(gitWithAlternates, diffArgs, { input }),
    /** Copies their objects into the user's repository. */
    async copyToRepository() {
      const largeFiles = join(gitDir, 'lfs/objects');
      if (existsSync(largeFiles))
        await cp(largeFiles, join(commonDir, 'lfs/objects'), { recursive: true, force: false });
      await gitWithAlternates(['pack-objects', '--quiet', '--revs', join(commonDir, 'objects/pack/pack')], {
        input: `${head}\n^${start}\n`,
      });
    },
  };
}
