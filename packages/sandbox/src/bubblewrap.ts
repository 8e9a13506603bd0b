import { statSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { findRule, getRuleAccess, listAncestors, type PathRule, tryLstat, tryReadLink } from '@llmorch/permissions';
import { isWithin } from '@llmorch/runtime';
import { ownFile } from './own-file.ts';
import type { Walls } from './to-walls.ts';

/** The mount at `path`, as bubblewrap's arguments less the last. One that is `sealed` becomes read-only at the end. */
interface Mount {
  readonly path: string;
  readonly args: readonly string[];
  readonly sealed?: boolean;
}

const TMP = '/tmp';
const NAMESPACES = ['--unshare-pid', '--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try'];

const emptyFolder = (path: string): Mount => ({ path, args: ['--tmpfs'], sealed: true });

export function bubblewrapArguments(walls: Walls, hasOverlays: boolean): string[] {
  const { rules, filesOnly } = walls;
  const mounts: Mount[] = [
    ...throwAwayFolders(walls),
    ...[...pinnedFolders(rules)].map((path) => ({ path, args: ['--bind', path] })),
    ...rules.flatMap((rule) => mountFor(rule, walls, hasOverlays) ?? []),
    ...(filesOnly
      ? []
      : [
          { path: '/dev', args: ['--dev'] },
          { path: '/proc', args: ['--proc'] },
        ]),
  ].sort((a, b) => a.path.length - b.path.length);
  const sealed = [
    ...(getRuleAccess(rules, sep) === 'none' ? [sep] : []),
    ...mounts.flatMap(({ path, sealed }) => (sealed ? path : [])),
  ];
  return [
    ...isolation(walls),
    ...mounts.flatMap(({ path, args }) => [...args, path]),
    ...sealed.flatMap((path) => ['--remount-ro', path]),
    '--',
  ];
}

function isolation({ cwd, filesOnly, network }: Walls): string[] {
  // Root in a container often works in a folder of the host's user. In a user namespace it could not write there.
  const actsForOwner = process.getuid?.() === 0 && Boolean(tryLstat(cwd)?.uid);
  const rights = actsForOwner ? ['--cap-add', 'CAP_DAC_OVERRIDE', '--cap-add', 'CAP_FOWNER'] : ['--unshare-user-try'];
  const namespaces = filesOnly ? [] : [...NAMESPACES, ...(network ? [] : ['--unshare-net'])];
  return ['--cap-drop', 'ALL', ...rights, ...namespaces, '--new-session', '--die-with-parent'];
}

function mountFor(
  { path, access, cache, replacement }: PathRule,
  walls: Walls,
  hasOverlays: boolean,
): Mount | undefined {
  if (replacement !== undefined) return { path, args: ['--ro-bind', ownFile(walls, replacement)] };
  if (path === '/dev' || path === '/proc') return undefined;
  if (access === 'none')
    return statSync(path).isDirectory() ? emptyFolder(path) : { path, args: ['--ro-bind', '/dev/null'] };
  if (access === 'write') return { path, args: [walls.filesOnly ? '--dev-bind' : '--bind', path] };
  const target = dirname(path) === sep && tryReadLink(path);
  if (target) return { path, args: ['--symlink', target] };
  if (cache && walls.network && hasOverlays) return { path, args: ['--overlay-src', path, '--tmp-overlay'] };
  // npm fails on a cache that it cannot write, and does well without one.
  if (walls.network && path === join(walls.home, '.npm/_cacache')) return undefined;
  return { path, args: ['--ro-bind', path] };
}

/** Programs expect to write in the home folder and in /tmp. They get an empty home, and the task's temporary folder. */
function throwAwayFolders({ rules, home, worksInHome, tempFolder }: Walls): Mount[] {
  const hasOwnHome = !worksInHome && getRuleAccess(rules, home) === 'none' && home !== TMP;
  const ownHome = hasOwnHome ? [{ path: home, args: ['--tmpfs'] }] : [];
  if (getRuleAccess(rules, TMP) !== 'none') return ownHome;
  // A command could turn a folder of its own into a link, and the next mount would follow it. A mount point stays put.
  const mounted = [...ownHome, ...rules].map(({ path }) => path);
  const above = mounted.flatMap(listAncestors).filter((path) => dirname(path) === TMP && !mounted.includes(path));
  return [{ path: TMP, args: ['--bind', tempFolder] }, ...[...new Set(above)].map(emptyFolder), ...ownHome];
}

/** The writable folders above each exception. Were one renamed, the next command would find the exception unguarded. */
function pinnedFolders(rules: readonly PathRule[]): Set<string> {
  const between = ({ path }: PathRule) => {
    const outer = findRule(rules, dirname(path));
    if (outer?.access !== 'write') return [];
    return listAncestors(dirname(path)).filter((each) => each !== outer.path && isWithin(outer.path, each));
  };
  return new Set(rules.flatMap(between));
}
