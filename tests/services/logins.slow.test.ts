import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { createOrchestrator } from '@llmorch/orchestrator';
import type { RunOptions } from '@llmorch/protocol';
import { script, setUpLogin, startModelServer, startVendor } from '@llmorch/testkit';
import { describe, expect, it, onTestFinished } from 'vitest';
import { realClis } from '../../tooling/real-clis.ts';
import { createProject } from '../fleet/project.ts';

/** The delay of the token endpoint. It exceeds the default exit grace period of every CLI. */
const REFRESH_DELAY_MS = 2500;

for (const { name, create } of realClis) {
  if (name === 'qwen-code') continue;

  const setUpSubscription = async (tokenState: 'valid' | 'expired') => {
    const server = await startModelServer();
    const vendor = await startVendor(server, tokenState);
    const { options, loginFile } = setUpLogin(name, vendor);
    const agents = createOrchestrator({ providers: [create(options)] });
    onTestFinished(async () => {
      await agents.close();
      await Promise.all([vendor.close(), server.close()]);
    });
    const cwd = createProject();
    return {
      server,
      vendor,
      agents,
      runTask: (options?: RunOptions) => agents.run(script('Paid by subscription.'), { cwd, ...options }),
      expectRefreshTokenSaved: () => expect(readFileSync(loginFile, 'utf8')).toContain(vendor.tokens.refresh),
    };
  };

  describe(`${name} with a subscription`, () => {
    it('refreshes an expired token once, saves it and authenticates with it', async () => {
      const { server, vendor, agents, runTask, expectRefreshTokenSaved } = await setUpSubscription('expired');
      expect([(await runTask()).text, (await runTask()).text]).toEqual([
        'Paid by subscription.',
        'Paid by subscription.',
      ]);
      await agents.close();
      expect(vendor.renewals).toBe(1);
      expect(new Set(server.requests.map(({ key }) => key))).toEqual(new Set([vendor.tokens.access]));
      expectRefreshTokenSaved();
    });

    it.each(['close', 'cancel'])('saves a token refresh that a %s interrupts', async (interruption) => {
      const { vendor, agents, runTask, expectRefreshTokenSaved } = await setUpSubscription('expired');
      const refreshGate = vendor.holdRenewals();
      const controller = new AbortController();
      const task = runTask({ signal: controller.signal });
      await Promise.race([refreshGate.reached(), task]);
      const refreshReleased = sleep(REFRESH_DELAY_MS).then(() => refreshGate.open());
      if (interruption === 'cancel') controller.abort();
      else void agents.close();
      await expect(task).rejects.toMatchObject({ code: expect.stringMatching(/^(closed|cancelled)$/) });
      await Promise.all([agents.close(), refreshReleased]);
      expectRefreshTokenSaved();
    });

    it.each(['valid', 'expired'] as const)(
      'reports no auth error for %s credentials during an outage of the account service',
      async (tokenState) => {
        const { vendor, runTask, expectRefreshTokenSaved } = await setUpSubscription(tokenState);
        vendor.down = true;
        // Failover is triggered by the retry event, so abort with its error.
        const controller = new AbortController();
        const outcome = await runTask({
          signal: AbortSignal.any([controller.signal, AbortSignal.timeout(45_000)]),
          onEvent: (event) => event.type === 'retry' && controller.abort(event.error),
        }).then(
          ({ text }) => text,
          (error) => `${error.code}: ${error.message}`,
        );
        // A CLI may succeed without the account service.
        expect(outcome).toMatch(/^(upstream: |Paid by subscription\.$)/);
        expectRefreshTokenSaved();
      },
    );
  });
}
