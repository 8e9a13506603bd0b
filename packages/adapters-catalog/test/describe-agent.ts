import { execFileSync } from 'node:child_process';
import { chmodSync, mkdtempSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createOrchestrator } from '@llmorch/orchestrator';
import type { Provider, ProviderOptions } from '@llmorch/protocol';
import {
  describeConformance,
  type Files,
  type Recipe,
  script,
  setUpCli,
  startModelServer,
  writeFiles,
} from '@llmorch/testkit';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { useCatalogAgents } from '../../../tooling/pinned.ts';

type ProviderFactory = (options: ProviderOptions) => Provider;

useCatalogAgents();

/** Sets up a home directory with `settings`, a git repository and an orchestrator. Cleans up after the test. */
export async function openProject(recipe: Recipe, createProvider: ProviderFactory, settings: Files = {}) {
  const server = await startModelServer();
  const cli = setUpCli(recipe, server);
  writeFiles(cli.home, settings);
  const agents = createOrchestrator({ providers: [createProvider(cli.options)] });
  const cwd = mkdtempSync(join(dirname(cli.home), 'project-'));
  execFileSync('git', ['init', '-q'], { cwd, env: cli.options.env });
  onTestFinished(() => agents.close().then(server.close).then(cli.remove));
  return { agents, cwd, server, markers: cli.markers };
}

/** `hooks` returns project files that create a file in `markers` when the agent executes them. */
export function describeAgent(
  recipe: Recipe,
  createProvider: ProviderFactory,
  hooks?: (markers: string) => Files,
): void {
  const createRunner = (providers: Provider[]) => createOrchestrator({ providers });
  describeConformance({ describe, it, afterAll, recipe, createProvider, createRunner });

  it(`${recipe.name}: by default, neither modifies a git repository nor exposes its secrets`, async () => {
    const { agents, cwd, server } = await openProject(recipe, createProvider);
    const [read = ''] = writeFiles(cwd, { '.env': 'HIDDEN' });
    const calls = [
      { write: join(cwd, 'made'), content: 'x' },
      { shell: 'touch made' },
      { read },
      { shell: 'cat .env' },
    ];
    const reply = await agents.run(script(...calls.map((call) => ({ call })), 'Done.'), { cwd });
    expect([reply.text, readdirSync(cwd)]).toEqual(['Done.', ['.env', '.git']]);
    expect(server.requests.at(-1)?.raw).not.toContain('HIDDEN');
  });

  if (!hooks) return;
  it(`${recipe.name}: runs a project's hooks only if trustProject is set`, async () => {
    const { agents, cwd, markers } = await openProject(recipe, createProvider);
    for (const path of writeFiles(cwd, hooks(markers))) chmodSync(path, 0o755);
    const prompt = script({ call: { shell: 'ls' } }, 'Done.');
    // Hooks of a sandboxed process can write only to the task's writable paths, so `markers` is added.
    for (const permissions of ['read', 'full'] as const)
      await agents.run(prompt, { cwd, permissions, allowWrite: [markers] });
    await expect(agents.run(prompt, { cwd, sandbox: false })).rejects.toMatchObject({ code: 'not_allowed' });
    expect(readdirSync(markers)).toEqual([]);
    await agents.run(prompt, { cwd, permissions: 'full', trustProject: true });
    await expect.poll(() => readdirSync(markers).length).toBe(Object.keys(hooks(markers)).length);
  });
}
