// A repository's config can specify executables, which may be files in it that an agent has modified.
import { createInputError } from '@llmorch/protocol';
import type { Git } from './git.ts';
import { message } from './messages.ts';

/** The effective settings, by the names that `git config --list` prints. */
export type GitSettings = ReadonlyMap<string, string>;

const FILTER = /^filter\.(.*)\.(clean|smudge|process)$/s;
const LFS = /^git-lfs (clean|smudge|filter-process)( --skip)?( -- %f)?$/;
const CRYPT = /^"?git-crypt"? (clean|smudge)$/;

export async function readGitSettings(git: Git): Promise<GitSettings> {
  const entries = (await git(['config', '-z', '--list'])).split('\0').slice(0, -1);
  return new Map(
    entries.map((entry) => {
      const [name = '', value = 'true'] = entry.split(/\n(.*)/s);
      // `git -c` cannot override a name that contains "=".
      if (/^(filter|hook)\..*=/s.test(name)) throw createInputError(message('workspace.oddSetting', { name }));
      return [name, value];
    }),
  );
}

/** Returns overrides that disable the configured hooks and filters, except LFS and git-crypt from PATH. */
export function getDisablingOverrides(settings: GitSettings): string[] {
  const hasLfsExtension = [...settings.keys()].some((name) => name.startsWith('lfs.extension.'));
  return [...settings].flatMap(([name, command]) => {
    const hook = /^hook\.(.*)\.command$/s.exec(name)?.[1];
    if (hook !== undefined) return [`hook.${hook}.enabled=false`];
    const filter = FILTER.exec(name)?.[1];
    if (filter === undefined || (LFS.test(command) && !hasLfsExtension) || CRYPT.test(command)) return [];
    return [`${name}=`, `filter.${filter}.required=false`];
  });
}

/**
 * Returns the filters, prefixed with `cdCommand` so that they run in the user's clone, which has their keys and the
 * user's copy of any script. LFS runs in the checkout, because it reads the file that it filters.
 */
export function relocateFilters(settings: GitSettings, cdCommand: string): [name: string, command: string][] {
  return [...settings].flatMap(([name, command]): [string, string][] => {
    if (!FILTER.test(name) || !command) return [];
    if (LFS.test(command)) return [[name, command]];
    const prefix = name.endsWith('.process') ? cdCommand : cdCommand.replaceAll('%', '%%');
    return [[name, `${prefix} || exit; unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE; ${command}`]];
  });
}
