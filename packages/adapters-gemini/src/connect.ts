import { setTimeout as sleep } from 'node:timers/promises';
import { type AgentContext, type Driver, serviceError } from '@llmorch/adapter-base';
import { connectAcp } from '@llmorch/adapters-acp';
import { LlmorchError } from '@llmorch/protocol';
import { createNotLoggedInMessage } from './account.ts';
import { getDebugLogPath } from './launch.ts';
import { createQuirks } from './quirks.ts';
import { readTextIfExists } from './user-home.ts';

const FAILURE_CAUSE = /(?:Cached credentials are not valid|Authentication failed): (.*)/g;
const INVALID_CREDENTIALS = /invalid_(grant|token|client)|No refresh token|No access/i;
/** The CLI writes its debug log asynchronously. */
const LOG_FLUSH_DELAY_MS = 100;

export async function connectGemini(context: AgentContext): Promise<Driver> {
  const driver = await new Promise<Driver>((resolve, reject) => {
    let authError: Promise<LlmorchError> | undefined;
    // With invalid credentials, the CLI reads the first request as an OAuth code, then blocks waiting for another.
    context.onStderr((chunk) => {
      if (!chunk.includes('Failed to authenticate with user code')) return;
      authError ??= diagnoseLoginFailure(context);
      authError.then(reject, reject);
    });
    // The CLI also echoes the request, which fails the handshake. `authError` takes precedence over that error.
    connectAcp(context, createQuirks(context)).then(resolve, (error) => {
      if (!authError) reject(error);
    });
  });

  async function rethrowOpenError(error: unknown): Promise<never> {
    const isLoginFailure = error instanceof LlmorchError && error.code === 'auth' && context.payer?.kind === 'login';
    throw isLoginFailure ? await diagnoseLoginFailure(context) : error;
  }
  return { ...driver, open: (settings, access) => driver.open(settings, access).catch(rethrowOpenError) };
}

/** The CLI prompts for a login after any authentication failure. Only its debug log identifies a service outage. */
async function diagnoseLoginFailure({ provider, scratch }: AgentContext): Promise<LlmorchError> {
  await sleep(LOG_FLUSH_DELAY_MS);
  const text = [...(readTextIfExists(getDebugLogPath(scratch)) ?? '').matchAll(FAILURE_CAUSE)].at(-1)?.[1];
  const error = text && !INVALID_CREDENTIALS.test(text) ? serviceError(provider, { text }) : undefined;
  return error && error.code !== 'auth' ? error : new LlmorchError('auth', createNotLoggedInMessage(provider));
}
