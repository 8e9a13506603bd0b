import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readSettings } from '@llmorch/adapter-base';
import * as z from 'zod';
import type { UserConfig } from './user-config.ts';

/** The lock holder updates the mtime every few seconds, so an older lock belongs to a terminated process. */
const STALE_LOCK_MS = 15_000;
const POLL_INTERVAL_MS = 25;

/** Waits for a token refresh in progress, during which the old token is invalid and the new one is not yet saved. */
export async function waitForTokenRefresh({ credentialsFile }: UserConfig): Promise<void> {
  const lockPath = join(dirname(credentialsFile), '.oauth_refresh.lock');
  const deadline = Date.now() + STALE_LOCK_MS;
  const isLockHeld = () => (statSync(lockPath, { throwIfNoEntry: false })?.mtimeMs ?? 0) > Date.now() - STALE_LOCK_MS;
  while (isLockHeld() && Date.now() < deadline) await sleep(POLL_INTERVAL_MS);
}

const tokensSchema = z.object({ refreshToken: z.string().min(1), expiresAt: z.number() });
const credentialsSchema = z.object({ claudeAiOauth: tokensSchema.optional().catch(undefined) });

/** Whether the access token has expired but a refresh token remains. The CLI clears a rejected refresh token. */
export function isTokenRefreshPending({ credentialsFile }: UserConfig): boolean {
  const oauth = readSettings(credentialsFile, credentialsSchema).claudeAiOauth;
  return oauth !== undefined && oauth.expiresAt < Date.now();
}
