import { join } from 'node:path';
import { readFileOrEmpty } from './file-system.ts';
import type { PathRule } from './rules.ts';

// Git requires its config files, which often contain credentials, for example after a CI checkout.
const CREDENTIAL_LINE_PATTERN = /^.*(extraheader|token|password|\bpass|secret)\w*\s*=.*$/gim;
const URL_CREDENTIALS_PATTERN = /(?<=https?:\/\/)[^\s/]+@/gi;
const REQUIRED_SECTION_PATTERN = /^\[(user|safe|core|init|filter|diff)\b/i;

const removeCredentials = (text: string) =>
  text.replace(CREDENTIAL_LINE_PATTERN, '').replace(URL_CREDENTIALS_PATTERN, '');

/** Returns rules that replace each of `files` that contains credentials with a copy without them. */
export function createRepositoryConfigRules(files: readonly string[]): PathRule[] {
  return files.flatMap((path) => {
    const text = readFileOrEmpty(path);
    return removeCredentials(text) === text ? [] : [{ path, access: 'none', replacement: removeCredentials(text) }];
  });
}

/** Returns a rule that exposes only the sections of the user's git config that affect reading a repository. */
export function createUserConfigRules(home: string): PathRule[] {
  const sections = ['.config/git/config', '.gitconfig'].flatMap((name) =>
    readFileOrEmpty(join(home, name)).split(/^[ \t]*(?=\[)/m),
  );
  const replacement = removeCredentials(
    sections.filter((section) => REQUIRED_SECTION_PATTERN.test(section)).join('\n'),
  );
  return replacement ? [{ path: join(home, '.gitconfig'), access: 'none', replacement }] : [];
}
