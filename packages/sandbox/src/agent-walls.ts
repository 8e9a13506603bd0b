import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { listChildren, resolveSymlinks, simplifyRules, toRule, tryLstat, tryReadLink } from '@llmorch/permissions';
import { getSocketDirectory } from '@llmorch/process';
import { isWithin } from '@llmorch/runtime';
import type { Walls } from './to-walls.ts';

// No agent logs in with these, and the sockets would run anything as root.
const KEYS = [
  '.ssh',
  '.gnupg',
  '.netrc',
  '.git-credentials',
  '.kube',
  '.docker',
  '.npmrc',
  '.pypirc',
  '.local/state/llmorch',
];
const SOCKETS = ['/run/docker.sock', '/run/containerd', '/run/podman'];
const STARTUP = /^\.(bash|z|profile|gitconfig|login)/;

/**
 * The walls for a whole agent. It needs its model, its installation and its login, and we do not know where those are.
 * So it may read the machine and write the home folder's dot-folders, while the task's own folders are as for a command.
 */
export function agentWalls(walls: Walls): Walls {
  if (walls.filesOnly) return walls;
  const { home, worksInHome, denied } = walls;
  const isOwn = (path: string) => basename(path).startsWith('.') && !STARTUP.test(basename(path));
  const inHome = listChildren(home).filter((path) => !tryReadLink(path));
  // An llmorch server takes whoever connects for its owner, and may start later than the agent.
  mkdirSync(getSocketDirectory(), { recursive: true, mode: 0o700 });
  const rules = [
    toRule('read')('/'),
    toRule(worksInHome ? 'read' : 'write')(home),
    ...inHome.map((path) => toRule(isOwn(path) ? 'write' : 'read')(path)),
    ...[
      ...KEYS.map((name) => resolveSymlinks(join(home, name))),
      ...SOCKETS,
      resolveSymlinks(getSocketDirectory()),
    ].map(toRule('none')),
    toRule('read')(resolveSymlinks(join(home, '.config/llmorch'))),
    ...walls.rules.filter(({ path }) => !isWithin(path, home)),
    ...denied,
  ];
  return { ...walls, rules: simplifyRules(rules.filter(({ path }) => tryLstat(path))) };
}
