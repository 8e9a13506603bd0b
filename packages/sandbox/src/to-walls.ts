import { dirname, join } from 'node:path';
import type { PathScope } from '@llmorch/permissions';
import { getRuleAccess, type PathRule, simplifyRules, toRule, tryLstat } from '@llmorch/permissions';
import { createInputError } from '@llmorch/protocol';
import { message } from './messages.ts';
import type { ConfineOptions } from './options.ts';

/** A policy at one moment, with nothing left to look up. Each mechanism is a translation of it. */
export interface Walls {
  /** Outer paths come first. */
  readonly rules: readonly PathRule[];
  /** The paths that deny rules name, even those that no rule shows anyway. */
  readonly denied: readonly PathRule[];
  /** Only the rules hold: devices, processes and the network are the host's. */
  readonly filesOnly: boolean;
  readonly network: boolean;
  readonly cwd: string;
  readonly home: string;
  /** The task's folders include the home folder, so that what a command writes there must not vanish unnoticed. */
  readonly worksInHome: boolean;
  readonly tempFolder: string;
  /** Variables to set for commands, or to remove. */
  readonly env: Readonly<Record<string, string | undefined>>;
}

// bubblewrap takes 9,000 arguments, and its time grows with the square of the mounts.
const MOST_RULES = 1000;
const PROXIES = ['http_proxy', 'https_proxy', 'all_proxy'].flatMap((name) => [name, name.toUpperCase()]);

export function toWalls(
  scope: PathScope,
  found: readonly PathRule[],
  tempFolder: string,
  options: ConfineOptions,
): Walls {
  const { network = false, env, readable = [], writable = [] } = options;
  const filesOnly = scope.roots.length === 0;
  const own = [
    toRule('none')(dirname(tempFolder)),
    ...readable
      .filter((path) => getRuleAccess(found, path) === 'none' && !scope.denyRead.covers(path))
      .map(toRule('read')),
    ...[...writable, tempFolder].map(toRule('write')),
  ];
  const rules = simplifyRules(
    [...found, ...own].filter(({ path, replacement }) => replacement !== undefined || tryLstat(path)),
  );
  if (rules.length > MOST_RULES)
    throw createInputError(message('sandbox.tooMany', { path: scope.cwd, count: rules.length, limit: MOST_RULES }));
  const confined = {
    ...(network ? {} : Object.fromEntries(PROXIES.map((name) => [name, undefined]))),
    TMPDIR: tempFolder,
    // Go cannot build without writing its cache, and a shared one would carry one task's code into another's.
    GOCACHE: join(tempFolder, '.go-build'),
  };
  return {
    rules,
    denied: [
      ...scope.denyWrite.paths.filter((path) => !scope.denyRead.covers(path)).map(toRule('read')),
      ...scope.denyRead.paths.map(toRule('none')),
    ],
    filesOnly,
    network: network || filesOnly,
    cwd: scope.cwd,
    home: scope.home,
    worksInHome: getRuleAccess(scope.roots, scope.home) !== 'none',
    tempFolder,
    env: { ...(filesOnly ? {} : confined), ...env },
  };
}
