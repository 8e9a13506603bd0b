import assert from 'node:assert/strict';
import { createOrchestrator, preference } from '@llmorch/orchestrator';
import { type FaultKind, setUpCli } from '@llmorch/testkit';
import { type RealCli, realClis } from '../../real-clis.ts';
import { createOneShotClient, createTunedCli } from '../contenders/command-line.ts';
import { createProject, runTask, startModel } from '../harness.ts';
import { measureDuration, sampleInterleaved } from '../measure.ts';
import { formatNumber, type Table } from '../table.ts';

export async function benchmarkOutage(clis: readonly RealCli[]): Promise<Table> {
  const rows = [];
  for (const cli of clis) {
    const createSampler = (fail: FaultKind) => () => timeFailover(cli, fail);
    const samplers = { 401: createSampler('auth'), 429: createSampler('rate-limit'), 500: createSampler('server') };
    const summaries = Object.values(await sampleInterleaved(samplers, { rounds: 3, warmUps: 0 }));
    rows.push([cli.name, ...summaries.map(({ median }) => formatNumber(median))]);
  }
  // These can run concurrently, because the CLIs spend most of the time in retry backoff.
  const standaloneDurations = await Promise.all(clis.map(timeRetryExhaustion));
  const header = ['First provider', '401, ms', '429, ms', '500, ms', 'The CLI alone gives up on a 500 after, s'];
  return [header, ...rows.map((row, index) => [...row, String(standaloneDurations[index])])];
}

/** Returns the milliseconds from the first failed model request to the next provider's reply, including its startup. */
async function timeFailover(cli: RealCli, fail: FaultKind): Promise<number> {
  await using failingServer = await startModel();
  await using healthyServer = await startModel();
  const [claudeCode] = realClis;
  const providers = [
    cli.create(setUpCli(cli.recipe, failingServer).options),
    claudeCode.create({ ...setUpCli(claudeCode.recipe, healthyServer).options, name: 'next' }),
  ];
  await using orchestrator = createOrchestrator({ providers, selector: preference() });
  failingServer.startOutage({ fail });
  const firstRequest = failingServer.nextRequest();
  const { provider, text } = await orchestrator.run('Say word_moved', { cwd: createProject(cli) });
  const durationMs = performance.now() - (await firstRequest).at;
  assert.deepEqual([provider, text.endsWith('word_moved')], ['next', true]);
  return durationMs;
}

async function timeRetryExhaustion(cli: RealCli): Promise<string> {
  await using failingServer = await startModel();
  failingServer.startOutage({ fail: 'server' });
  const client = createOneShotClient(createTunedCli(cli.name, setUpCli(cli.recipe, failingServer)));
  let killed = false;
  const durationMs = await measureDuration(() =>
    runTask(client, createProject(cli)).then(
      () => assert.fail('Expected the task to fail during the outage, but it succeeded.'),
      (error) => {
        killed = Object(error).killed;
      },
    ),
  );
  return `${killed ? 'over ' : ''}${formatNumber(durationMs / 1000)}`;
}
