import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { script, setUpCli, startModelServer } from '@llmorch/testkit';
import { execa } from 'execa';
import { expect, vi } from 'vitest';
import { realClis } from '../../tooling/real-clis.ts';
import { publicSources, root } from '../../tooling/release/packages.ts';
import { createCommandRunner } from './temp-projects.ts';

type CliName = (typeof realClis)[number]['name'];
type SpawnOptions = { cwd: string; env: Record<string, string | undefined>; extendEnv: false };

export const listInstalledPackages = (project: string) => readdirSync(join(project, 'node_modules/@llmorch')).sort();

/** Calls `callback` with spawn options for `project` and the pinned CLI `name`. `$OPTIONS` has its factory options. */
async function withCli<T>(project: string, name: CliName, callback: (options: SpawnOptions) => Promise<T>): Promise<T> {
  await using server = await startModelServer();
  await using cli = setUpCli(Object(realClis.find((realCli) => realCli.name === name)).recipe, server);
  const LLMORCH_CONFIG = join(cli.home, 'llmorch.json');
  writeFileSync(LLMORCH_CONFIG, JSON.stringify({ providers: [{ adapter: name, ...cli.options }] }));
  const env = { ...cli.options.env, LLMORCH_CONFIG, OPTIONS: JSON.stringify(cli.options) };
  return await callback({ cwd: project, env, extendEnv: false });
}

const getLlmorchPath = (project: string) => join(project, 'node_modules/.bin/llmorch');
const runCommand = async (options: SpawnOptions, file: string, ...args: string[]) =>
  (await execa(file, args, { ...options, stdin: 'ignore' })).stdout;

export async function expectCommandToWork(project: string, ...clis: CliName[]): Promise<void> {
  for (const name of clis) {
    const runPrompt = (options: SpawnOptions) => runCommand(options, getLlmorchPath(project), 'run', script('Hello'));
    expect(await withCli(project, name, runPrompt)).toBe('Hello');
  }
}

/** Tests `batch`, `report`, `serve` and `mcp`, each of which loads a bundle chunk that `run` does not. */
export function expectOtherCommandsToWork(project: string): Promise<void> {
  const command = getLlmorchPath(project);
  return withCli(project, 'codex', async (options) => {
    const runLlmorch = (...args: string[]) => runCommand(options, command, ...args);
    writeFileSync(join(project, 'tasks.csv'), 'id,cwd\nfirst,.\n');
    await runLlmorch('batch', 'tasks.csv', '--prompt', script('From a batch'), '--out', 'results.jsonl');
    await runLlmorch('report', 'results.jsonl', '--html', 'report.html');
    expect(readFileSync(join(project, 'report.html'), 'utf8')).toContain('From a batch');

    const serverProcess = execa(command, ['serve'], { ...options, reject: false });
    try {
      expect(await vi.waitFor(() => runLlmorch('status', '--server', 'local'), 60_000)).toContain('codex');
      expect(await runLlmorch('run', '--server', 'local', script('From a server'))).toBe('From a server');
    } finally {
      serverProcess.kill();
      await serverProcess;
    }

    const mcpProcess = execa(command, ['mcp'], options);
    const sendMessage = (body: object) => mcpProcess.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...body })}\n`);
    const clientInfo = { name: 'test', version: '1' };
    sendMessage({
      id: 1,
      method: 'initialize',
      params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo },
    });
    sendMessage({ method: 'notifications/initialized' });
    const tasks = [{ prompt: script('From a delegate') }];
    sendMessage({ id: 2, method: 'tools/call', params: { name: 'delegate', arguments: { tasks } } });
    let toolResult: { tasks?: unknown } = {};
    for await (const line of mcpProcess) {
      const { id, result } = JSON.parse(line);
      if (id !== 2) continue;
      toolResult = JSON.parse(result.content[0].text);
      mcpProcess.stdin.end();
    }
    expect(toolResult.tasks).toMatchObject([{ ok: true, text: 'From a delegate' }]);
  });
}

/** Returns stderr for an invalid `--queue` URL. The URL is validated only if `@llmorch/bullmq` was resolved. */
export async function getQueueUrlError(project: string): Promise<string> {
  const args = ['batch', '--prompt', 'x', '--each', '.', '--out', 'out.jsonl', '--queue', 'no-url', '--locale', 'en'];
  return (await execa(getLlmorchPath(project), args, { cwd: project, reject: false })).stderr;
}

/** Compiles `source` against the installed declarations, type-checking those too, runs it, and returns its stdout. */
export async function compileAndRun(project: string, source: string): Promise<string> {
  writeFileSync(join(project, 'main.ts'), source);
  const compilerOptions = {
    strict: true,
    module: 'NodeNext',
    target: 'ES2022',
    types: ['node'],
    typeRoots: [join(root, 'node_modules/@types')],
  };
  writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['main.ts'] }));
  await createCommandRunner(project)(process.execPath, join(root, 'node_modules/typescript/bin/tsc'));
  return withCli(project, 'claude-code', (options) => runCommand(options, process.execPath, 'main.js'));
}

/** Returns the source of a program that runs one task. `scope` is the prefix of its import specifiers. */
export const createSingleTaskSource = (scope: string) => `
  import { claudeCode } from '${scope}/adapters-claude-code';
  import { createOrchestrator } from '${scope}/orchestrator';

  const agents = createOrchestrator({ providers: [claudeCode(JSON.parse(process.env.OPTIONS!))] });
  const reply = await agents.run(${JSON.stringify(script('[1, 2]'))}, { schema: { type: 'array' } });
  // @ts-expect-error: this line compiles only if the type declarations resolve to any.
  reply.nothing;
  console.log(JSON.stringify(reply.value));
  await agents.close();`;

export async function expectLibrariesToWork(project: string, scope: string): Promise<void> {
  const imports = Object.keys(publicSources).map((name) => `import '${name.replace('@llmorch', scope)}';`);
  expect(await compileAndRun(project, imports.join('\n') + createSingleTaskSource(scope))).toBe('[1,2]');
}
