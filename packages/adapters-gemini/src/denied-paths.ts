import { readdir } from 'node:fs/promises';
import { join, relative } from 'node:path';
import type { Protections } from '@llmorch/adapter-base';
import type { GeminiRule } from './rules.ts';

const SKIPPED_DIRECTORIES = ['.git', 'node_modules'];

/**
 * Returns globs for the files in `cwd` that `rules` deny to the file tools, so that the sandbox can deny them to
 * commands. A rule is a regular expression over the call's arguments, so it has to be tested against each file.
 */
export async function findDeniedPaths(cwd: string, rules: readonly GeminiRule[]): Promise<Protections> {
  const isReadDenied = createDenyMatcher(rules, 'read_file');
  const isWriteDenied = createDenyMatcher(rules, 'write_file', 'replace');
  const denyRead: string[] = [];
  const denyWrite: string[] = [];

  async function scanDirectory(directory: string): Promise<void> {
    for (const entry of await readdir(directory, { withFileTypes: true }).catch(() => [])) {
      const path = join(directory, entry.name);
      const pathVariants = [path, relative(cwd, path)];
      const glob = path.replace(/[\\*?[\]{}()!+@|]/g, '\\$&');
      if (entry.isDirectory()) await (SKIPPED_DIRECTORIES.includes(entry.name) || scanDirectory(path));
      else if (isReadDenied && pathVariants.some(isReadDenied)) denyRead.push(glob);
      else if (isWriteDenied && pathVariants.some(isWriteDenied)) denyWrite.push(glob);
    }
  }

  if (isReadDenied || isWriteDenied) await scanDirectory(cwd);
  return { denyRead, denyWrite };
}

/** Returns a predicate for the paths that `rules` deny to `tools`, or `undefined` if no rule denies a path. */
function createDenyMatcher(rules: readonly GeminiRule[], ...tools: string[]) {
  const isApplicable = ({ toolName = '*', modes = ['default'], mcpName }: GeminiRule) =>
    !mcpName && modes.includes('default') && [toolName].flat().some((name) => name === '*' || tools.includes(name));
  const sortedRules = rules
    .filter(isApplicable)
    .sort((first, second) => second.priority - first.priority)
    // A deny or ask rule without `argsPattern` applies to the tool, not to a path.
    .filter(({ argsPattern, decision }) => argsPattern || decision === 'allow')
    .map(({ argsPattern = '', decision }) => ({ regex: compilePattern(argsPattern), isAllowed: decision === 'allow' }));
  if (sortedRules.every(({ isAllowed }) => isAllowed)) return undefined;
  // The CLI serializes each argument between two NUL characters.
  return (path: string) =>
    sortedRules.find(({ regex }) => regex?.test(`{\0"file_path":${JSON.stringify(path)}\0}`))?.isAllowed === false;
}

/** Returns `undefined` if `source` is invalid, because the CLI ignores a rule with an invalid pattern. */
function compilePattern(source: string): RegExp | undefined {
  try {
    return new RegExp(source);
  } catch {
    return undefined;
  }
}
