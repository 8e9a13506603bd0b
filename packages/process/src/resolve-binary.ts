import { accessSync, constants, realpathSync, statSync } from 'node:fs';
import { basename, delimiter, isAbsolute, join } from 'node:path';
import { LlmorchError } from '@llmorch/protocol';
import { message } from './messages.ts';
import { executableExtensions } from './platform.ts';

export interface Binary {
  /** The path to execute. Version managers and virtual environments must be invoked through their symlink. */
  path: string;
  /** The same file, with symlinks resolved. */
  realPath: string;
}

/** Finds an executable by absolute path, or by name in `searchPath`. Ignores relative entries such as `.`. */
export function findBinary(command: string, searchPath = ''): Binary | undefined {
  const directories = basename(command) === command ? searchPath.split(delimiter).filter(isAbsolute) : [];
  const candidates = isAbsolute(command) ? [command] : directories.map((directory) => join(directory, command));
  const path = candidates
    .flatMap((candidate) => executableExtensions.map((extension) => candidate + extension))
    .find(isExecutable);
  return path === undefined ? undefined : { path, realPath: realpathSync(path) };
}

/** Finds `command` and checks that it is the same file as one of `allowed`, which are names or absolute paths. */
export function resolveBinary(command: string, allowed: readonly string[], searchPath?: string): Binary {
  if (!isAbsolute(command) && basename(command) !== command) {
    throw new LlmorchError('not_allowed', message('binary.relative', { command }));
  }
  const binary = findBinary(command, searchPath);
  if (!binary) {
    const notFoundMessage = isAbsolute(command)
      ? message('binary.notExecutable', { path: command })
      : message('binary.notOnPath', { command });
    throw new LlmorchError('not_installed', notFoundMessage);
  }
  if (allowed.some((entry) => findBinary(entry, searchPath)?.realPath === binary.realPath)) return binary;
  throw new LlmorchError('not_allowed', message('binary.notAllowed', { path: binary.path }));
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
