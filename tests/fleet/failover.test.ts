import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createOrchestrator, preference } from '@llmorch/orchestrator';
import type { Reply, TaskEvent } from '@llmorch/protocol';
import { script, setUpCli, setUpFake, startModelServer } from '@llmorch/testkit';
import { afterAll, describe, it } from 'vitest';
import { adapterFactories } from '../../tooling/fakes.ts';
import { realClis } from '../../tooling/real-clis.ts';
import { createManualClock } from './manual-clock.ts';
import { createProject } from './project.ts';

const CLIS_WITH_RETRY_EVENTS = ['claude-code', 'codex', 'gemini'];
const summarizeAttempts = ({ attempts }: Reply) =>
  attempts.map(({ provider, error }) => `${provider}: ${error?.code ?? 'ok'}`);

describe.concurrent.each(realClis.filter(({ name }) => CLIS_WITH_RETRY_EVENTS.includes(name)))(
  '$name as the preferred provider',
  async ({ name, recipe, create }) => {
    const server = await startModelServer();
    const clock = createManualClock();
    const providers = [
      create(setUpCli(recipe, server).options),
      adapterFactories.pipe({ ...setUpFake('pipe').options, name: 'next' }),
    ];
    const agents = createOrchestrator({ providers, selector: preference(), clock });
    const cwd = createProject();
    afterAll(() => agents.close().then(server.close));

    it('retries a transient HTTP 500 without failover after it has edited a file', { concurrent: false }, async ({
      expect,
    }) => {
      const write = join(cwd, 'made.txt');
      const prompt = script({ call: { write, content: 'made\n' } }, { first: [{ fail: 'server' }], say: 'Made.' });
      const events: TaskEvent['type'][] = [];
      const reply = await agents.run(prompt, { cwd, permissions: 'edit', onEvent: ({ type }) => events.push(type) });
      expect([reply.text, summarizeAttempts(reply), readFileSync(write, 'utf8')]).toEqual([
        'Made.',
        [`${name}: ok`],
        'made\n',
      ]);
      expect(events.filter((type) => type === 'tool_end' || type === 'retry')).toEqual(['tool_end', 'retry']);
    });

    it.for([
      ['server', 'upstream'],
      ['rate-limit', 'rate_limited'],
      ['auth', 'auth'],
    ] as const)(
      'fails over on the first %s error, and is selected again after the pause',
      { concurrent: false },
      async ([fail, code], { expect }) => {
        const isPaused = () => agents.snapshot().providers[0]?.pausedUntil !== undefined;
        for (let taskNumber = 1; !isPaused(); taskNumber++) {
          expect(taskNumber).toBeLessThanOrEqual(fail === 'auth' ? 1 : 3);
          const events: TaskEvent['type'][] = [];
          // The second model request never gets a response, so the task would hang if it waited for the retry.
          const failingPrompt = script({ first: [{ fail }], wait: { gate: `${fail}-${taskNumber}` } });
          const reply = await agents.run(failingPrompt, { cwd, onEvent: ({ type }) => events.push(type) });
          expect(summarizeAttempts(reply)).toEqual([`${name}: ${code}`, 'next: ok']);
          const mainEvents = events.filter((type) => ['start', 'retry', 'failover', 'reply'].includes(type));
          expect(mainEvents.join(' ')).toMatch(/^start (retry )?failover start reply$/);
        }
        expect(summarizeAttempts(await agents.run('Hello', { cwd }))).toEqual(['next: ok']);

        clock.advance(60_000);
        for (const prompt of ['The trial', 'The rest']) {
          expect(summarizeAttempts(await agents.run(prompt, { cwd }))).toEqual([`${name}: ok`]);
        }
        expect(agents.snapshot().providers[0]?.state).toBe('closed');
      },
    );
  },
);
