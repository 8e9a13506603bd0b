import { createInputError, getErrorMessage, LlmorchError, type Message } from '@llmorch/protocol';
import { systemClock, waitWithTimeout } from '@llmorch/runtime';
import { Redis } from 'ioredis';
import { message } from './messages.ts';

export const QUEUE_NAME = 'llmorch';
const CONNECT_TIMEOUT_MS = 10_000;

/** Rejects if the first connection fails. During a later outage, commands are queued until the client reconnects. */
export async function connectRedis(url: string, onNotice: (notice: Message) => void): Promise<Redis> {
  if (!/^rediss?:\/\/[^/]+(\/\d*)?(\?.*)?$/.test(url) || !URL.canParse(url)) {
    throw createInputError(message('queue.badUrl'));
  }
  const { host } = new URL(url);
  const redis = new Redis(url, {
    maxRetriesPerRequest: null,
    retryStrategy: (attemptCount) => Math.min(attemptCount * 100, 2000),
  });
  try {
    const { promise: connected, resolve, reject } = Promise.withResolvers();
    using _timer = setTimeout(reject, CONNECT_TIMEOUT_MS, 'ETIMEDOUT');
    redis.on('error', reject).ping().then(resolve, reject);
    await connected;
  } catch (cause) {
    redis.disconnect();
    const detail = getErrorMessage(cause) || String(Object(cause).code);
    const code = /^(WRONGPASS|NOAUTH|NOPERM)\b/.test(detail) ? 'auth' : 'internal';
    throw new LlmorchError(code, message('queue.unreachable', { host, detail }));
  }
  let isDisconnected = false;
  redis.on('reconnecting', () => {
    if (!isDisconnected) onNotice(message('queue.lost', { host }));
    isDisconnected = true;
  });
  redis.on('ready', () => {
    if (isDisconnected) onNotice(message('queue.back', { host }));
    isDisconnected = false;
  });
  return redis;
}

/** Waits for `operation` for at most `timeoutMs`, so that a Redis outage cannot block the caller indefinitely. */
export const waitForRedis = (operation: Promise<unknown>, timeoutMs = 5000) =>
  waitWithTimeout(timeoutMs, operation, systemClock);

/** Calls `callback` every `intervalMs`, without overlap, and ignores its errors. Returns a function that stops it. */
export function startInterval(intervalMs: number, callback: () => Promise<unknown>): () => void {
  let isRunning = false;
  const timer = setInterval(async () => {
    if (isRunning) return;
    isRunning = true;
    await callback().catch(() => {});
    isRunning = false;
  }, intervalMs);
  return () => clearInterval(timer);
}
