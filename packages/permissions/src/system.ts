import { accessSync, constants } from 'node:fs';
import { join } from 'node:path';
import { listChildren, resolveSymlinks, tryAccess, tryLstat } from './file-system.ts';
import { type PathRule, toRule } from './rules.ts';

// An allowlist, because the rest of the file system contains other repositories and the host's sockets.
const LINUX_PATHS = [
  '/usr',
  '/bin',
  '/sbin',
  '/lib',
  '/lib32',
  '/lib64',
  '/libx32',
  '/etc',
  '/opt',
  '/nix/store',
  '/snap',
  '/sys/devices/system/cpu',
];
const MACOS_PATHS = [
  '/usr',
  '/bin',
  '/sbin',
  '/opt',
  '/System',
  '/Library',
  '/Applications',
  '/private/etc',
  '/private/var/db',
  '/private/var/select',
  '/nix/store',
];
// The root user can read these even without capabilities.
const SECRET_PATHS = [
  '/etc/shadow',
  '/etc/shadow-',
  '/etc/gshadow',
  '/etc/gshadow-',
  '/etc/ssh',
  '/etc/ssl/private',
  '/etc/letsencrypt',
  '/etc/kubernetes',
  '/Library/Keychains',
  '/System/Volumes/Data',
];
const SOURCE_DIRECTORIES = ['/usr/src', '/usr/local/src', '/opt'];

/** The host's processes, devices and sockets. They are hidden even if `cwd` is the root directory. */
export const HOST_STATE_PATHS = ['/proc', '/dev', '/sys', '/run'];

export function createSystemRules(): PathRule[] {
  const filterExistingPaths = (paths: string[]) => paths.filter(tryLstat);
  const repositories = SOURCE_DIRECTORIES.flatMap(listChildren).filter((directory) =>
    tryLstat(join(directory, '.git')),
  );
  return [
    // `resolv.conf` is often a symlink into /run.
    ...filterExistingPaths([
      ...(process.platform === 'darwin' ? MACOS_PATHS : LINUX_PATHS),
      resolveSymlinks('/etc/resolv.conf'),
    ]).map(toRule('read')),
    ...[...SECRET_PATHS.filter(isReadable), ...repositories].map(resolveSymlinks).map(toRule('none')),
  ];
}

/** Unreadable paths need no rule, and each rule costs a mount per command. */
function isReadable(path: string): boolean {
  return tryLstat(path)?.isDirectory()
    ? listChildren(path).length > 0
    : tryAccess(() => accessSync(path, constants.R_OK) ?? true) === true;
}
