import { createHash } from 'node:crypto';
import { lstatSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { getSocketDirectory } from '@llmorch/process';
import { createInputError } from '@llmorch/protocol';
import { message } from './messages.ts';

export function getDefaultHistoryPath(): string {
  const { XDG_STATE_HOME: stateHome = '' } = process.env;
  return join(isAbsolute(stateHome) ? stateHome : join(homedir(), '.local/state'), 'llmorch/history.jsonl');
}

/** Hashes `historyPath`, which only one server can lock. The name is short, as long socket paths are truncated. */
export function getSocketPath(historyPath: string): string {
  const hash = createHash('sha256').update(resolve(historyPath)).digest('hex').slice(0, 16);
  if (process.platform === 'win32') return `\\\\.\\pipe\\llmorch-${hash}`;
  return join(getSocketDirectory(), `${hash}.sock`);
}

/** Any user can create a directory in /tmp, and the owner of the socket's directory can intercept every task. */
export function assertPrivateDirectory(directory: string): void {
  const stats = lstatSync(directory, { throwIfNoEntry: false });
  if (!stats || process.platform === 'win32') return;
  if (stats.isDirectory() && stats.uid === process.getuid?.() && (stats.mode & 0o077) === 0) return;
  throw createInputError(message('server.notPrivate', { folder: directory }));
}

/** Parses `HOST:PORT`, with an optional `http://` or `https://` prefix. */
export function parseAddress(address: string): { url: URL; host: string; port: number } {
  const href = /^https?:\/\//.test(address) ? address : /:\d+$/.test(address) ? `http://${address}` : '';
  if (!URL.canParse(href)) throw createInputError(message('server.badAddress'));
  const url = new URL(href);
  const port = Number(url.port || (url.protocol === 'https:' ? 443 : 80));
  return { url, host: url.hostname.replace(/^\[|\]$/g, ''), port };
}
