import { readdirSync } from 'node:fs';
import { basename, sep } from 'node:path';
import { yieldToEventLoop } from '@llmorch/process';
import { tryAccess, tryLstat } from './file-system.ts';
import { createLruCache } from './lru-cache.ts';
import { isConfigFileName, isDependencyDirectory, isSecretFileName } from './names.ts';

/** The entries of one directory. Valid while the directory's ctime is unchanged. */
export interface DirectoryListing {
  readonly path: string;
  ctimeMs?: number;
  /** Whether listing failed, so that the contents are unknown. */
  isUnreadable?: boolean;
  directories: DirectoryListing[];
  names: string[];
  configPaths: string[];
  secrets: string[];
  sockets: string[];
}

// A change within the same file system timestamp as a listing would not be detected.
const TIMESTAMP_RESOLUTION_MS = { fine: 20, coarse: 2000 };

const listingCache = createLruCache<DirectoryListing>(16);
const createEmptyListing = (path: string): DirectoryListing => ({
  path,
  directories: [],
  names: [],
  configPaths: [],
  secrets: [],
  sockets: [],
});

interface WalkOptions {
  readonly skip: ReadonlySet<string>;
  /** Called for a directory whose owner lacks read or execute permission. */
  unlock?(directory: string): void;
}

/** Visits `root` and its subdirectories without following symlinks. An unchanged directory costs one `lstat`. */
export async function walkDirectories(
  root: string,
  { skip, unlock }: WalkOptions,
  visit: (listing: DirectoryListing) => void,
): Promise<void> {
  const pending = [listingCache(root, () => createEmptyListing(root))];

  for (let listing = pending.pop(); listing; listing = pending.pop()) {
    const entry = tryLstat(listing.path);
    if (!entry?.isDirectory()) continue;
    const lacksOwnerAccess = (entry.mode & 0o500) !== 0o500;
    if (lacksOwnerAccess) unlock?.(listing.path);
    if (lacksOwnerAccess || entry.ctimeMs !== listing.ctimeMs) refreshListing(listing, entry.ctimeMs);
    listing.isUnreadable ||= lacksOwnerAccess && !unlock;
    visit(listing);
    for (const directory of listing.directories) if (!skip.has(directory.path)) pending.push(directory);
    const pause = yieldToEventLoop();
    if (pause) await pause;
  }
}

function refreshListing(listing: DirectoryListing, ctimeMs: number): void {
  const isCacheable = Date.now() - ctimeMs > TIMESTAMP_RESOLUTION_MS[ctimeMs % 1000 === 0 ? 'coarse' : 'fine'];
  const cachedListings = new Map(listing.directories.map((directory) => [directory.path, directory]));
  const parent = basename(listing.path);
  const prefix = listing.path === sep ? sep : listing.path + sep;
  const fresh = createEmptyListing(listing.path);
  const entries = tryAccess(() => readdirSync(listing.path, { withFileTypes: true }));
  for (const entry of entries ?? []) {
    const { name } = entry;
    const path = prefix + name;
    fresh.names.push(name);
    if (isConfigFileName(name, parent)) fresh.configPaths.push(path);
    if (entry.isSocket() || entry.isFIFO()) fresh.sockets.push(path);
    else if (!entry.isDirectory()) isSecretFileName(name) && fresh.secrets.push(path);
    else if (name !== '.git' && !isDependencyDirectory(name))
      fresh.directories.push(cachedListings.get(path) ?? createEmptyListing(path));
  }
  Object.assign(listing, fresh, { ctimeMs: isCacheable ? ctimeMs : undefined, isUnreadable: !entries });
}
