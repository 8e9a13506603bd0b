export const ACCOUNT = 'dummy-account';
export const EMAIL = 'user@example.com';

export interface Tokens {
  readonly access: string;
  readonly refresh: string;
  /** In milliseconds since the epoch. */
  readonly expiresAt: number;
}

/** Creates the `nth` token pair. Codex and OpenCode read the account from the access token, an unsigned JWT. */
export function createTokens(nth: number, expiresAt: number): Tokens {
  const account = { chatgpt_plan_type: 'plus', chatgpt_account_id: ACCOUNT, chatgpt_user_id: 'dummy-user' };
  const claims = { nth, exp: Math.floor(expiresAt / 1000), email: EMAIL, 'https://api.openai.com/auth': account };
  const parts = [{ alg: 'none', typ: 'JWT' }, claims].map((part) => Buffer.from(JSON.stringify(part)));
  const access = [...parts.map((part) => part.toString('base64url')), 'dummy'].join('.');
  return { access, refresh: `dummy-refresh-token-${nth}-for-the-stand-in`, expiresAt };
}
