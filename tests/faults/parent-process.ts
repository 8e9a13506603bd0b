// A parent process that runs a scenario on each fake agent in sequence, and reports the outcomes over IPC.
import { createOrchestrator, type Orchestrator } from '@llmorch/orchestrator';
import type { LlmorchError } from '@llmorch/protocol';
import { acts, type FakeSetup, type WireName } from '@llmorch/testkit';
import { sendMessage } from 'execa';
import { adapterFactories } from '../../tooling/fakes.ts';
import { measureHeapMegabytes } from '../../tooling/soak/vitals.ts';

export type Scenario = keyof typeof scenarios;

export interface ScenarioInput {
  readonly scenario: Scenario;
  readonly fakes: readonly { wire: WireName; options: FakeSetup['options'] }[];
}

export interface ScenarioReport {
  readonly outcomes: readonly unknown[];
  /** The increase in the peak resident set size of this process. */
  readonly rssGrowthMegabytes: number;
}

const KILOBYTE = 'x'.repeat(1000);

async function runUnreadStream(agents: Orchestrator, megabytes: number) {
  const initialHeapMegabytes = measureHeapMegabytes();
  const unreadStream = agents.stream(acts({ think: KILOBYTE.repeat(2), times: megabytes * 500 }, 'Flooded.'));
  const completionOrder: string[] = [];
  const bothEnded = new Promise<void>((resolve) =>
    agents.subscribe((event) => {
      if (event.type === 'task_succeeded') completionOrder.push(event.reply.text);
      if (event.type === 'task_failed') completionOrder.push(event.error.code);
      if (completionOrder.length === 2) resolve();
    }),
  );
  await unreadStream[Symbol.asyncIterator]().next();
  await Promise.all([agents.run(acts('Neighbour.')), bothEnded]);
  const retainedMegabytes = measureHeapMegabytes() - initialHeapMegabytes;
  let lastEventType = '';
  for await (const { type } of unreadStream) lastEventType = type;
  return { completionOrder, retainedMegabytes, lastEventType };
}

const createHangingScenario = (permissions: 'read' | 'full') => (agents: Orchestrator) =>
  new Promise<string>((resolve, reject) => {
    const prompt = acts('Working', { wait: 'forever' });
    agents.run(prompt, { permissions, onEvent: ({ type }) => type === 'text' && resolve(type) }).catch(reject);
  });

const scenarios = {
  runSandboxedTurn: createHangingScenario('read'),
  runUnsandboxedTurn: createHangingScenario('full'),

  async writeOversizedLine(agents: Orchestrator) {
    const code = await agents.run(acts({ stdout: KILOBYTE, times: 1_000_000 })).catch((error) => error.code);
    return [code, (await agents.run(acts('Next.'))).text];
  },

  stream600Megabytes: (agents: Orchestrator) => runUnreadStream(agents, 600),
  stream80Megabytes: (agents: Orchestrator) => runUnreadStream(agents, 80),

  async floodStderr(agents: Orchestrator) {
    const stderrAct = { stderr: `${KILOBYTE}\n`, times: 100_000 };
    const retired = new Promise<LlmorchError | undefined>((resolve) =>
      agents.subscribe((event) => event.type === 'agent_retired' && resolve(event.error)),
    );
    const idleActs = [stderrAct, { stderr: 'last words' }, { exit: 1 }];
    const { text } = await agents.run(acts(stderrAct, 'Answered.', { finish: 'whole' }, ...idleActs));
    const { message = '' } = (await retired) ?? {};
    return [text, message.slice(-10), message.length < 2000];
  },
};

// An idle agent does not keep the event loop alive, and a scenario may be waiting for an event from one.
process.channel?.ref();
const { scenario, fakes }: ScenarioInput = JSON.parse(process.argv[2] ?? '');
const getPeakRssMegabytes = () => process.resourceUsage().maxRSS / 1024;
const initialPeakMegabytes = getPeakRssMegabytes();
const outcomes: unknown[] = [];
for (const { wire, options } of fakes) {
  outcomes.push(await scenarios[scenario](createOrchestrator({ providers: [adapterFactories[wire](options)] })));
}
await sendMessage({ outcomes, rssGrowthMegabytes: getPeakRssMegabytes() - initialPeakMegabytes });
process.channel?.unref();
