// Watchdog entry point. When the parent process exits for any reason, stdin closes and its resources are cleaned up.

import { createInterface } from 'node:readline';
import { killWindowsTree } from './platform.ts';
import { trackTree } from './process-tree.ts';
import { removeDirectory } from './remove-directory.ts';
import type { WatchdogCommand, WatchedResource } from './watchdog-client.ts';

const TERM_GRACE_MS = 1000;

const [marker] = process.argv.slice(2);
if (!marker) process.exit(2);

const resources = new Map<number, WatchedResource>();
for await (const line of createInterface({ input: process.stdin })) {
  // Only the last line can be incomplete, and its process is still found by `marker`.
  if (!line.endsWith(']')) break;
  const [id, resource]: WatchdogCommand = JSON.parse(line);
  if (resource) resources.set(id, resource);
  else resources.delete(id);
}

const roots = [...resources.values()].filter((resource) => 'pid' in resource);
for (const { pid } of roots) killWindowsTree(pid);
await trackTree(roots, marker, 0).terminate(TERM_GRACE_MS);
for (const resource of resources.values()) {
  if ('directory' in resource) await removeDirectory(resource.directory).catch(() => {});
}
