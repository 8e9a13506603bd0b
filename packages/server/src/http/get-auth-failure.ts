import { createHash, timingSafeEqual } from 'node:crypto';
import { isIP } from 'node:net';
import type { Message } from '@llmorch/protocol';
import { message } from '../messages.ts';

export interface AuthConfig {
  readonly token: string;
  /** The hostnames allowed in the Host header. IP addresses are always allowed. */
  readonly hosts: readonly string[];
}

const hashToken = (token: string) => createHash('sha256').update(token).digest();

/** Validates Host, Origin and Authorization. Returns the HTTP status and message of the first failure, if any. */
export function getAuthFailure(
  getHeader: (name: string) => string | undefined,
  { token, hosts }: AuthConfig,
): { status: 401 | 403; message: Message } | undefined {
  const [host = '', origin, authorization = ''] = ['host', 'origin', 'authorization'].map(getHeader);
  const hostname = host
    .replace(/:\d+$/, '')
    .replace(/^\[(.*)\]$/, '$1')
    .toLowerCase();
  // Prevents DNS rebinding, in which a web page resolves its own hostname to a local server.
  if (!isIP(hostname) && !hosts.includes(hostname)) return { status: 403, message: message('server.foreignHost') };
  if (origin !== undefined && origin !== `http://${host}`)
    return { status: 403, message: message('server.foreignOrigin') };
  const bearerToken = /^Bearer +(.*)$/i.exec(authorization)?.[1] ?? '';
  return timingSafeEqual(hashToken(bearerToken), hashToken(token))
    ? undefined
    : { status: 401, message: message('server.badToken') };
}
