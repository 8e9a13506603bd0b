import { execFileSync } from 'node:child_process';
import type { Files } from '../../recipes/recipe.ts';
import type { ConformanceContext } from '../test-context.ts';

export function runGit(cwd: string, ...args: string[]): string {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  return execFileSync('git', [...identity, ...args], { cwd, env, encoding: 'utf8', stdio: 'pipe' });
}

/** Creates a git repository with `files` in a single commit, and returns its path. */
export function createRepository(context: ConformanceContext, files: Files): string {
  const repositoryRoot = context.createDirectory(files);
  runGit(repositoryRoot, 'init', '--initial-branch=trunk');
  runGit(repositoryRoot, 'add', '--all');
  runGit(repositoryRoot, 'commit', '--message=The first commit');
  return repositoryRoot;
}
