import { join } from 'node:path';

/** A path relative to the repository root, with one byte in each character, since it need not be UTF-8. */
export type GitPath = string;

export const toGitPath = (text: string): GitPath => Buffer.from(text).toString('latin1');
export const toText = (path: GitPath): string => Buffer.from(path, 'latin1').toString();

export function toDiskPath(root: string, path: GitPath): Buffer {
  return Buffer.from(join(toGitPath(root), path), 'latin1');
}

/** Quotes `path` in git's C style, as ASCII. */
export function quotePath(path: GitPath): string {
  return `"${path.replace(/[^ !#-[\]-~]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`)}"`;
}

export function toQuotedLines(paths: readonly GitPath[]): string {
  return paths.map((path) => `${quotePath(path)}\n`).join('');
}

/** Returns `a` and `a/b` for `a/b/c`. */
export function listParentDirectories(path: GitPath): GitPath[] {
  return [...path.matchAll(/\/(?=.)/gs)].map(({ index }) => path.slice(0, index));
}
