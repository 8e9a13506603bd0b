// Qwen Code is a fork of Gemini CLI. They have the same tools and pitfalls, so they share these tests.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createOrchestrator } from '@llmorch/orchestrator';
import type { RunOptions, TaskEvent } from '@llmorch/protocol';
import { type Call, type Files, type Step, script, setUpCli, startModelServer, writeFiles } from '@llmorch/testkit';
import { afterAll } from 'vitest';
import { realClis } from '../../tooling/real-clis.ts';
import { createProject } from '../fleet/project.ts';

export const clis = realClis.flatMap((cli) => (cli.name === 'gemini' || cli.name === 'qwen-code' ? cli : []));

export interface HomeFixture {
  /** Merged into the user's settings file. */
  readonly settings?: object;
  readonly files?: Files;
}

/** Must be called in a `describe` callback, because it registers an `afterAll` hook. */
export async function setUpUser({ recipe, create }: (typeof clis)[number], { settings, files = {} }: HomeFixture = {}) {
  const server = await startModelServer();
  const setup = setUpCli(recipe, server);
  const defaultSettings = JSON.parse(readFileSync(join(setup.home, recipe.settingsFile), 'utf8'));
  writeFiles(setup.home, { ...files, [recipe.settingsFile]: { ...defaultSettings, ...settings } });
  const agents = createOrchestrator({ providers: [create(setup.options)] });
  afterAll(async () => {
    await agents.close();
    await server.close();
    await setup.remove();
  });

  async function runSteps(steps: readonly (Step | string)[], { cwd = createProject(), ...task }: RunOptions = {}) {
    const [startIndex, events] = [server.requests.length, [] as TaskEvent[]];
    const reply = await agents.run(script(...steps), { cwd, onEvent: (event) => events.push(event), ...task });
    const requests = server.requests.slice(startIndex);
    return { reply, events, requests, sentText: requests.map(({ raw }) => raw).join('\n') };
  }

  const runCalls = (calls: readonly Call[], task?: RunOptions) =>
    runSteps([...calls.map((call) => ({ call })), 'Done.'], task);
  return { agents, server, home: setup.home, runSteps, runCalls };
}
