import { setTimeout as sleep } from 'node:timers/promises';
import { readStoredCredentials } from './user-config.ts';

/** The CLI refreshes some tokens this long before they expire. */
const EXPIRY_MARGIN_MS = 120_000;
const REFRESH_TIMEOUT_MS = 15_000;
const POLL_INTERVAL_MS = 50;

/**
 * The CLI refreshes an expired token at the start of a model call, without a notification. The old token is invalidated
 * immediately, and the new one is lost if the process exits before saving it.
 */
export function createTokenRefreshTracker(dataDirectory: string) {
  const vendorBySession = new Map<unknown, string>();

  function isRefreshing(): boolean {
    try {
      const credentials = readStoredCredentials(dataDirectory);
      // `expires: 0` marks a token that is never refreshed.
      return [...vendorBySession.values()].some(
        (vendor) => (credentials[vendor]?.expires || Infinity) < Date.now() + EXPIRY_MARGIN_MS,
      );
    } catch {
      // The CLI is writing the credentials file.
      return true;
    }
  }

  return {
    onCallStart: (session: unknown, vendor: string) => void vendorBySession.set(session, vendor),
    /** Records that the model call of `session` received a response or failed, without being aborted. */
    onCallEnd: (session: unknown) => void vendorBySession.delete(session),
    /** Resolves when no pending model call has an expired token, or after `REFRESH_TIMEOUT_MS`. */
    async waitForRefresh(): Promise<void> {
      const deadline = performance.now() + REFRESH_TIMEOUT_MS;
      while (vendorBySession.size > 0 && performance.now() < deadline && isRefreshing()) await sleep(POLL_INTERVAL_MS);
    },
  };
}
