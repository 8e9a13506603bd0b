import type { PathRule } from '@llmorch/permissions';
import type { Walls } from './to-walls.ts';

// What any program needs to start. Other services could act for a command outside the sandbox, as `open` does.
const BASE = `(version 1)
(deny default)
(allow process-exec process-fork sysctl-read file-read-metadata ipc-posix-sem ipc-posix-shm pseudo-tty)
(allow signal process-info* (target same-sandbox))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo" "com.apple.system.logger" "com.apple.logd"))
(allow file-read* (literal "/"))`;
const DEVICES = `(allow file-read* file-write-data file-ioctl (subpath "/dev/fd") (regex #"^/dev/(null|zero|u?random|std(in|out|err)|ptmx|dtracehelper)$"))`;
const NETWORK = `(allow network-bind network-inbound (local ip))
(allow network-outbound (remote ip) (literal "/private/var/run/mDNSResponder"))
(allow system-socket)
(allow mach-lookup (global-name "com.apple.trustd.agent" "com.apple.networkd" "com.apple.SystemConfiguration.configd" "com.apple.SystemConfiguration.DNSConfiguration"))`;

/** A profile for macOS's `sandbox-exec`. Its last matching rule wins. There is no private loopback, so none is allowed. */
export function seatbeltProfile({ rules, network, tempFolder, filesOnly }: Walls): string {
  if (filesOnly) return ['(version 1)', '(allow default)', ...rules.map(toClause)].join('\n');
  const ownSockets = `(allow network-bind network-inbound network-outbound ${subpath(tempFolder)})\n(allow system-socket (socket-domain AF_UNIX))`;
  return [BASE, ...rules.map(toClause), DEVICES, ownSockets, ...(network ? [NETWORK] : [])].join('\n');
}

function toClause({ path, access }: PathRule): string {
  const where = subpath(path);
  if (access === 'write') return `(allow file-read* file-write* ${where})`;
  return access === 'read'
    ? `(allow file-read* ${where})\n(deny file-write* ${where})`
    : `(deny file-read* file-write* ${where})`;
}

const subpath = (path: string) => `(subpath "${path.replace(/["\\]/g, '\\$&')}")`;
