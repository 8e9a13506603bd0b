import type { ErrorCode } from '@llmorch/protocol';
import * as fc from 'fast-check';
import { afterEach, expect, it, vi } from 'vitest';
import { createOrchestrator } from '../src/index.ts';
import { createError, createMemoryProvider, type ScriptedTurn } from './set-up.ts';

afterEach(() => void vi.useRealTimers());

const TRANSIENT_CODES = ['upstream', 'rate_limited', 'quota_exhausted', 'crashed'] as const;
const FAILURE_CODES = [...TRANSIENT_CODES, 'auth', 'stalled', 'empty_response', 'refused', 'internal'] as const;
const TURN_MS = 100;
const sizeArbitrary = fc.integer({ min: 1, max: 3 });
const createFaultArbitrary = <Code>(codes: readonly Code[]) =>
  fc.record({ code: fc.constantFrom(...codes), hasRetryAt: fc.boolean() });
const limitsArbitrary = fc.record({ maxConcurrent: sizeArbitrary, conversationsPerAgent: sizeArbitrary });
const taskArbitrary = fc.record({
  at: fc.nat(5000),
  edits: fc.boolean(),
  patient: fc.boolean(),
  poison: fc.option(createFaultArbitrary(FAILURE_CODES), { freq: 2 }),
});

type InjectedFault = { code: ErrorCode; hasRetryAt: boolean };

interface Scenario {
  providers: {
    limits: { maxConcurrent: number; conversationsPerAgent: number };
    outage?: (InjectedFault & { from: number; ms: number }) | null;
  }[];
  tasks: { at: number; edits: boolean; patient: boolean; poison: InjectedFault | null }[];
}

/** Runs a scenario on the real orchestrator and pool with fake timers, and returns the outcome of each task. */
async function runScenario({ providers, tasks }: Scenario) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'], now: 0 });
  const sleep = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const records = tasks.map((task) => ({
    ...task,
    turns: 0,
    turnsAfterEffect: 0,
    edited: false,
    outcomes: [] as string[],
  }));
  let pausedMs = 0;

  const memoryProviders = providers.map(({ limits, outage }, n) => {
    async function onTurn({ prompt, agent, edit }: ScriptedTurn): Promise<string> {
      const record = records[Number(prompt)] as (typeof records)[number];
      record.turns++;
      if (record.edited) record.turnsAfterEffect++;
      if (record.edits) record.edited = edit('x') === undefined;
      const crash = await Promise.race([agent.ended, sleep(TURN_MS)]);
      if (crash) throw crash;
      const inOutage = outage && Date.now() >= outage.from && Date.now() < outage.from + outage.ms;
      const fault = record.poison ?? (inOutage ? outage : undefined);
      if (fault?.code === 'crashed') throw agent.crash();
      if (fault) throw createError(fault.code, { retryAt: fault.hasRetryAt ? new Date(Date.now() + 1000) : undefined });
      return 'ok';
    }
    return createMemoryProvider(`p${n}`, { ...limits, onTurn });
  });

  const agents = createOrchestrator({ providers: memoryProviders, breaker: { openFor: '5s' }, healthInterval: '2s' });
  agents.subscribe((event) => {
    if (event.type === 'provider_paused') pausedMs += event.until.getTime() - event.time;
  });
  for (const [n, record] of records.entries()) {
    const recordOutcome = (outcome: string) => record.outcomes.push(outcome);
    void sleep(record.at).then(() =>
      agents.run(`${n}`, { patient: record.patient }).then(
        () => recordOutcome('ok'),
        ({ code }) => recordOutcome(code),
      ),
    );
  }
  const hasPendingTasks = () => records.some(({ outcomes }) => outcomes.length === 0);
  while (hasPendingTasks() && Date.now() < 1_200_000) await vi.advanceTimersByTimeAsync(5000);
  const { providers: finalState } = agents.snapshot();
  await agents.close();
  vi.useRealTimers();
  return { records, pausedMs, finalState };
}

const createOutageArbitrary = <Code extends ErrorCode>(codes: readonly Code[], maxDurationMs: number) =>
  fc
    .tuple(createFaultArbitrary(codes), fc.nat(5000), fc.nat(maxDurationMs))
    .map(([fault, from, ms]) => ({ ...fault, from, ms }));

it('settles every task once, within the attempt limit, and never retries after a side effect', async () => {
  const providers = fc.array(
    fc.record({ limits: limitsArbitrary, outage: fc.option(createOutageArbitrary(FAILURE_CODES, 60_000)) }),
    {
      minLength: 1,
      maxLength: 3,
    },
  );
  // Excluded, because a `patient` task waits indefinitely for a quota that is always exhausted.
  const tasks = fc.array(
    taskArbitrary.filter(({ poison, patient }) => !(patient && poison?.code === 'quota_exhausted')),
    { maxLength: 12 },
  );
  const property = fc.property(fc.record({ providers, tasks }), async (scenario) => {
    const { records, finalState } = await runScenario(scenario);
    const hasQuotaOutage = scenario.providers.some((provider) => provider.outage?.code === 'quota_exhausted');
    for (const { outcomes, turnsAfterEffect, turns, patient } of records) {
      expect([outcomes.length, turnsAfterEffect]).toEqual([1, 0]);
      if (!hasQuotaOutage)
        expect(turns).toBeLessThanOrEqual(patient ? 10 + scenario.providers.length - 1 : 5 * scenario.providers.length);
    }
    expect(finalState.map(({ busy }) => busy)).toEqual(scenario.providers.map(() => 0));
  });
  await fc.assert(property);
});

it('completes every patient task if all errors are transient', async () => {
  const providers = fc.array(
    fc.record({ limits: limitsArbitrary, outage: createOutageArbitrary(TRANSIENT_CODES, 15_000) }),
    { minLength: 1, maxLength: 3 },
  );
  const tasks = fc.array(
    taskArbitrary.map((task) => ({ ...task, edits: false, patient: true, poison: null })),
    { maxLength: 12 },
  );
  const property = fc.property(fc.record({ providers, tasks }), async (scenario) => {
    expect((await runScenario(scenario)).records.flatMap(({ outcomes }) => outcomes)).toEqual(
      scenario.tasks.map(() => 'ok'),
    );
  });
  await fc.assert(property);
});

it('isolates a poison task: no other task fails, and each provider pauses at most once', async () => {
  const providers = fc.array(fc.record({ limits: limitsArbitrary }), { minLength: 1, maxLength: 3 });
  const poison = createFaultArbitrary([
    'upstream',
    'rate_limited',
    'crashed',
    'stalled',
    'empty_response',
    'refused',
  ] as const);
  const others = fc.array(
    taskArbitrary.map((task) => ({ ...task, edits: false, poison: null })),
    { maxLength: 12 },
  );
  const property = fc.property(providers, poison, others, async (providers, poison, others) => {
    const { records, pausedMs } = await runScenario({
      providers,
      tasks: [{ at: 0, edits: false, patient: true, poison }, ...others],
    });
    expect(records.flatMap(({ outcomes }) => outcomes)).toEqual([poison.code, ...others.map(() => 'ok')]);
    expect(pausedMs).toBeLessThanOrEqual(poison.hasRetryAt ? 1000 * providers.length : 0);
  });
  await fc.assert(property);
});
