// Git stores only a commit id for a nested repository, so changes in one would be deleted with the worktree.
import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { GITLINK, listChanges } from './changes.ts';
import { isBlob, tryLstat } from './files.ts';
import { createGit, extendGit, type Git, runGitList, tryGit } from './git.ts';
import { type GitPath, toDiskPath, toText } from './git-path.ts';
import { tryOpenRepository } from './repository.ts';
import { readIndex } from './write-tree.ts';

/** Returns a comparable string for a repository's unpushed commits and uncommitted files, or `''` if it has none. */
export async function describeUnpushedWork(
  directory: string,
  outerGit: Git,
  computeSignature: (file: Buffer) => Promise<string>,
): Promise<string> {
  if (!(await tryLstat(directory))?.isDirectory()) return '';
  const repository = existsSync(join(directory, '.git')) ? await tryOpenRepository(directory) : undefined;
  const listSignatures = async (paths: Iterable<GitPath>) => {
    const lines: string[] = [];
    for (const path of paths) lines.push(`${path} ${await computeSignature(toDiskPath(directory, path))}`);
    return lines;
  };
  if (repository?.root !== directory)
    return (await listSignatures(await listUnignoredFiles(directory, outerGit))).join('\0');
  const { git } = repository;
  const unpushed = await tryGit(git(['rev-list', '-1', 'HEAD', '--not', '--remotes', '--tags']));
  const status = ['status', '-z', '--porcelain', '--no-renames', '--untracked-files=all', '--ignore-submodules=dirty'];
  const lines = await listSignatures((await runGitList(git, status)).map((line) => line.slice(3)));
  for (const path of await listSubmodules(git, directory))
    lines.push(await describeUnpushedWork(join(directory, toText(path)), git, computeSignature));
  return [unpushed, ...lines].filter(Boolean).join('\0');
}

export async function listSubmodules(git: Git, root: string): Promise<GitPath[]> {
  if (!existsSync(join(root, '.gitmodules'))) return [];
  return (await readIndex(git)).filter(({ mode }) => mode === GITLINK).map(({ path }) => path);
}

/** Lists the files in `directory` that are not ignored, including those in nested repositories. */
export async function listUnignoredFiles(directory: string, outerGit: Git): Promise<GitPath[]> {
  if ((await readdir(directory).catch(() => [])).length === 0) return [];
  const gitDir = await outerGit(['rev-parse', '--absolute-git-dir']);
  const env = { GIT_DIR: gitDir, GIT_WORK_TREE: directory, GIT_INDEX_FILE: join(gitDir, 'no-such-index') };
  const files: GitPath[] = [];
  for (const [path, { now }] of await listChanges(extendGit(createGit(directory), { env }), directory)) {
    if (now === 'repository') {
      const nestedFiles = await listUnignoredFiles(join(directory, toText(path)), outerGit);
      files.push(...nestedFiles.map((file) => `${path}/${file}`));
    } else if (isBlob(await tryLstat(toDiskPath(directory, path)))) files.push(path);
  }
  return files;
}

/** Whether the `.gitmodules` of `tree` lists `path`. */
export async function isDeclaredSubmodule(git: Git, tree: string, path: GitPath): Promise<boolean> {
  const args = ['config', '-z', '--no-includes', '--blob', `${tree}:.gitmodules`, '--list'];
  return (await tryGit(git(args, { encoding: 'latin1' })))?.includes(`.path\n${path}\0`) ?? false;
}
