import { type FakeBehaviour, setUpFake, type WireName } from '@llmorch/testkit';
import { execaNode } from 'execa';
import { markProcesses } from '../../tooling/survivors.ts';
import type { Scenario, ScenarioInput, ScenarioReport } from './parent-process.ts';

/** Runs `scenario` in a separate parent process, so that a test can measure its memory or kill it. */
export function startParentProcess(scenario: Scenario, wires: readonly WireName[], behaviour?: FakeBehaviour) {
  const fakes = wires.map((wire) => ({ wire, ...setUpFake(wire, behaviour) }));
  const marked = markProcesses();
  const addProcessMarker = ({ wire, options }: (typeof fakes)[number]) => ({
    wire,
    options: { ...options, env: { ...options.env, ...marked.env } },
  });
  const input: ScenarioInput = { scenario, fakes: fakes.map(addProcessMarker) };
  const process = execaNode(new URL('parent-process.ts', import.meta.url), [JSON.stringify(input)], {
    nodeOptions: ['--expose-gc'],
    cwd: import.meta.dirname,
    stderr: 'inherit',
    reject: false,
    ipc: true,
  });
  return {
    marked,
    process,
    report: process.getOneMessage() as Promise<ScenarioReport>,
    async [Symbol.asyncDispose]() {
      process.kill('SIGKILL');
      await process;
      await Promise.all(fakes.map((fake) => fake.remove()));
    },
  };
}
