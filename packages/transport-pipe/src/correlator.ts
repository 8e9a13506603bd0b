import { raceWithAbort } from '@llmorch/runtime';
import type { Channel } from './channel.ts';

/** Matches responses to requests by id, independently of the wire protocol. */
export interface Correlator<Response> {
  /** Sends `request` and resolves with its response. Rejects if the channel closes or `signal` aborts. */
  request(id: string | number, request: object, signal?: AbortSignal): Promise<Response>;
  /** Resolves the request with `id`. Returns `false` if none is pending, as for a late or unsolicited response. */
  respond(id: unknown, response: Response): boolean;
}

export function createCorrelator<Response>(channel: Channel): Correlator<Response> {
  const pending = new Map<unknown, { resolve(response: Response): void; reject(reason: unknown): void }>();

  channel.closed.addEventListener('abort', () => {
    for (const { reject } of pending.values()) reject(channel.closed.reason);
    pending.clear();
  });

  return {
    request(id, request, signal) {
      const response = new Promise<Response>((resolve, reject) => {
        channel.closed.throwIfAborted();
        if (signal?.aborted) return;
        pending.set(id, { resolve, reject });
        channel.send(request).catch(reject);
      });
      return signal ? raceWithAbort(response, signal).finally(() => pending.delete(id)) : response;
    },
    respond(id, response) {
      pending.get(id)?.resolve(response);
      return pending.delete(id);
    },
  };
}
