// This module has minimal imports, so that a preload script can load it inside a CLI cheaply.

import { existsSync, promises, realpathSync, statSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { homedir } from 'node:os';
import { basename, dirname, join, normalize, resolve, sep } from 'node:path';
import { isSecretFileName } from '@llmorch/permissions/names';
import { isWithin } from '@llmorch/runtime/paths';

/** Lists the directories from the repository root to `cwd`, or only `cwd`. Ignores a repository with a home. */
export function listProjectDirectories(cwd: string, home = homedir()): string[] {
  const homes = [home, homedir()].map(normalize);
  const directories: string[] = [];
  for (let directory = cwd; !homes.some((path) => isWithin(directory, path)); directory = dirname(directory)) {
    directories.unshift(directory);
    if (existsSync(join(directory, '.git'))) return directories;
    if (directory === dirname(directory)) break;
  }
  return [cwd];
}

/**
 * Returns the real path of an instruction file, or of a file that it imports, in the project that contains `directory`.
 * Returns `undefined` if `path` is missing, or resolves outside the project or to a secret, which would expose
 * arbitrary user files to the model.
 */
export function followInstructions(path: string, directory = dirname(path), home?: string): string | undefined {
  if (!existsSync(path) || !statSync(path).isFile()) return undefined;
  const realPath = realpathSync.native(path);
  const [projectRoot = directory] = listProjectDirectories(realpathSync.native(directory), home);
  const isPrivate = isSecretFileName(basename(realPath)) || realPath.toLowerCase().split(sep).includes('.git');
  return isWithin(projectRoot, realPath) && !isPrivate ? realPath : undefined;
}

/** Lists the files with these `names`, from the project root to `cwd`, that `followInstructions` rejects. */
export function listExcludedInstructions(cwd: string, names: readonly string[], home?: string): string[] {
  return listProjectDirectories(cwd, home)
    .flatMap((directory) => names.map((name) => join(directory, name)))
    .filter((path) => existsSync(path) && statSync(path).isFile() && !followInstructions(path, cwd, home));
}

/**
 * For preload scripts: patches `fs.promises.readFile` to check instruction files, and their `@path` imports, with
 * `followInstructions`. `getProjectDirectory` returns `undefined` for a path that is not an instruction file.
 */
export function guardInstructionReads(getProjectDirectory: (path: string) => string | undefined): void {
  const importedFiles = new Map<string, string>();
  const { readFile } = promises;
  const readAllowedFile = async (...args: Parameters<typeof readFile>) => {
    const path = String(args[0]);
    const directory = getProjectDirectory(path) ?? importedFiles.get(path);
    if (directory === undefined || !existsSync(path)) return readFile(...args);
    if (!followInstructions(path, directory))
      throw new Error(`${path} resolves to a secret or to a file outside its project.`);
    const content = await readFile(...args);
    for (const [name] of String(content).matchAll(/(?<=(?<!\S)@)\S+/g)) {
      const target = resolve(dirname(path), name);
      if (existsSync(target)) importedFiles.set(target, directory);
    }
    return content;
  };
  Object.assign(promises, { readFile: readAllowedFile });
  syncBuiltinESMExports();
}
