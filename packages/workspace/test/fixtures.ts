import { execFileSync } from 'node:child_process';
import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { runGit } from '../../batch/test/fixtures.ts';
import { type Checkouts, createCheckouts, findStartingPoint, openRepository, openWorktree } from '../src/index.ts';

export { createDirectory, createRepository, runGit, writeFiles } from '../../batch/test/fixtures.ts';

const IDENTITY = {
  GIT_AUTHOR_NAME: 'T',
  GIT_AUTHOR_EMAIL: 't@example.com',
  GIT_COMMITTER_NAME: 'T',
  GIT_COMMITTER_EMAIL: 't@example.com',
};

export function runShell(cwd: string, script: string): string {
  const env = { ...process.env, ...IDENTITY, GIT_ALLOW_PROTOCOL: 'file' };
  return execFileSync('sh', ['-ec', script], { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();
}

/** Returns the mode and content of every entry under `root`, except the paths in `except`. */
export function readTree(root: string, except: string[] = [], subdirectory = ''): Record<string, string> {
  const entries = readdirSync(join(root, subdirectory)).flatMap((name) => {
    const path = join(subdirectory, name);
    if (except.includes(path)) return [];
    const stats = lstatSync(join(root, path));
    const mode = stats.mode.toString(8);
    if (stats.isDirectory()) return [[path, mode], ...Object.entries(readTree(root, except, path))];
    if (stats.isSymbolicLink()) return [[path, readlinkSync(join(root, path))]];
    return [[path, `${mode} ${stats.isFile() ? readFileSync(join(root, path), 'latin1') : ''}`]];
  });
  return Object.fromEntries(entries);
}

export function createTestCheckouts(): Checkouts {
  const checkouts = createCheckouts();
  onTestFinished(async () => void (await checkouts[Symbol.asyncDispose]()));
  return checkouts;
}

export async function openTestWorktree(cwd: string, checkouts = createTestCheckouts()) {
  const repository = await openRepository(cwd);
  return openWorktree(checkouts, repository, { base: (await findStartingPoint(repository)).commit });
}

/** Runs `script` as the agent, and returns the commit with its changed files. */
export async function commitScript(cwd: string, script: string, setup?: string) {
  await using worktree = await openTestWorktree(cwd);
  await worktree.prepare(setup === undefined ? undefined : async () => void runShell(worktree.cwd, setup));
  runShell(worktree.cwd, script);
  const result = await worktree.commit('Change');
  const { files } = await worktree.compare(runGit(cwd, 'rev-parse', 'HEAD'), result.commit, 1000);
  return { ...result, files };
}

export const readBlob = (cwd: string, name: string) =>
  execFileSync('git', ['cat-file', 'blob', name], { cwd, encoding: 'utf8' });

/** A filter that, like git-crypt, needs a key from the clone's `.git`. */
export const SCRAMBLE = `
  echo n-za-m > .git/key
  for way in clean smudge; do git config filter.scramble.$way 'key=$(cat "$(git rev-parse --git-dir)/key") && tr a-z $key'; done
  git config filter.scramble.required true`;
