import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createOrchestrator, type RunOptions } from '@llmorch/orchestrator';
import { type Step, script, setUpCli, startModelServer } from '@llmorch/testkit';
import { realClis } from '../real-clis.ts';
import { runSandboxDemo } from './sandbox.ts';

interface DemoTask extends RunOptions {
  prompt: string;
  /** The responses of the scripted model. */
  steps: (Step | string)[];
}

/** Runs one task on each CLI concurrently, then a second task on each of the warm processes. */
export async function runTasksDemo(tempDirectory: string): Promise<void> {
  const cwd = join(tempDirectory, 'project');
  const notesPath = join(cwd, 'NOTES.md');
  mkdirSync(cwd);
  writeFileSync(notesPath, 'Teh pool is warm.\n');
  const fixTypoCall = { write: notesPath, content: 'The pool is warm.\n' };
  const writeHookCall = { write: join(cwd, '.git/hooks/pre-push'), content: 'exit 1\n' };
  const tasks: DemoTask[] = [
    {
      prompt: 'Fix the typo',
      permissions: 'edit',
      steps: [{ call: { read: notesPath } }, { call: fixTypoCall }, 'Fixed it.'],
    },
    { prompt: 'List the files', schema: { type: 'array', items: { type: 'string' } }, steps: [{ json: ['NOTES.md'] }] },
    { prompt: 'Add a git hook', permissions: 'edit', steps: [{ call: writeHookCall }, 'I may not.'] },
    { prompt: 'Read the notes', steps: [{ call: { read: notesPath } }, 'One line, about a pool.'] },
    { prompt: 'Say hello', steps: ['Hello.'] },
  ];

  const server = await startModelServer();
  const providers = realClis.map(({ recipe, create }) => create(setUpCli(recipe, server).options));
  const agents = createOrchestrator({ providers, timeouts: { start: '2m' } });

  async function runTask({ prompt, steps, ...options }: DemoTask, index: number): Promise<void> {
    const startTime = performance.now();
    const reply = await agents.run(`${prompt} ${script(...steps)}`, {
      cwd,
      prefer: providers[index]?.name,
      ...options,
    });
    const duration = `${Math.round(performance.now() - startTime)} ms`;
    const deniedCalls = reply.denied.map(({ command, name }) => ` [denied: ${command ?? name}]`).join('');
    console.log(
      `  ${reply.provider.padEnd(12)}${duration.padStart(8)}  ${prompt.padEnd(15)} ${reply.text}${deniedCalls}`,
    );
  }

  try {
    console.log('1. Five tasks at once, on five CLIs that have to start first');
    await Promise.all(tasks.map(runTask));
    console.log(`  NOTES.md said "Teh pool is warm." and now says "${readFileSync(notesPath, 'utf8').trim()}"`);

    console.log('\n2. A fresh conversation on each of the same processes, now warm');
    for (const [index, { permissions }] of tasks.entries()) {
      await runTask({ prompt: 'Say hello', permissions, steps: ['Hello again.'] }, index);
    }

    console.log('\n3. An agent at "edit" runs the tests, and then tries to escape its sandbox');
    await runSandboxDemo(agents, tempDirectory, server.url);
  } finally {
    await agents.close();
    await server.close();
  }
}
