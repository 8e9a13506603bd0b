import assert from 'node:assert/strict';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { claudeCode } from '@llmorch/adapters-claude-code';
import { createOrchestrator, defineTool } from '@llmorch/orchestrator';
import { startServer } from '@llmorch/server';
import { createClient } from '@llmorch/server/client';
import { acts, claudeCodeRecipe, script, setUpCli, setUpFake, startModelServer, writeFiles } from '@llmorch/testkit';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { execa } from 'execa';
import * as z from 'zod';
import { adapterFactories } from '../../fakes.ts';
import { startServerProcess } from '../../soak/server-process.ts';
import { llmorchBin } from '../contenders/llmorch.ts';
import { measureDuration } from '../measure.ts';
import type { ScalingCase } from './scaling.ts';

const CONCURRENCY = 16;

const createFakeOptions = () => ({ ...setUpFake('codex').options, maxConcurrent: CONCURRENCY });
const generateText = (kilobytes: number) => `${''.padEnd(kilobytes * 1000, 'Some "words", and more. ')}End.`;

async function timeRequests(address: string, taskCount: number): Promise<number> {
  const client = createClient({ address });
  await client.run({ prompt: 'Warm up' });
  let nextTaskIndex = 0;
  async function sendRequests(): Promise<void> {
    for (let taskIndex = nextTaskIndex++; taskIndex < taskCount; taskIndex = nextTaskIndex++) {
      assert.partialDeepStrictEqual(await client.run({ prompt: `Task ${taskIndex}` }), {
        text: `echo: Task ${taskIndex}`,
      });
    }
  }
  return measureDuration(() => Promise.all(Array.from({ length: CONCURRENCY }, sendRequests)));
}

async function withServer(operation: (socket: string) => Promise<number>): Promise<number> {
  const server = await startServerProcess([{ adapter: 'codex', ...createFakeOptions() }]);
  return operation(server.socket).finally(server.stop);
}

type Page = { id: string; text: string; nextOffset?: number }[];

async function timeMcp(
  operation: (callTool: (name: string, input: object) => Promise<Page>) => Promise<void>,
): Promise<number> {
  const cwd = mkdtempSync(join(tmpdir(), 'mcp-'));
  writeFiles(cwd, { '.config/llmorch/config.json': { providers: [{ adapter: 'codex', ...createFakeOptions() }] } });
  const client = new Client({ name: 'bench', version: '1' });
  const env = { HOME: cwd, TMPDIR: tmpdir() };
  await client.connect(new StdioClientTransport({ command: llmorchBin, args: ['mcp'], env, cwd, stderr: 'ignore' }));
  async function callTool(name: string, input: object): Promise<Page> {
    const { content } = await client.callTool({ name, arguments: { ...input } });
    return JSON.parse(Object(content[0]).text).tasks;
  }
  await callTool('delegate', { tasks: [{ prompt: 'Warm up' }] });
  return measureDuration(() => operation(callTool)).finally(() => client.close());
}

/** Times one task on the real Claude Code with `toolCount` tools, in which the first is called `callCount` times. */
async function timeTools(toolCount: number, callCount: number): Promise<number> {
  await using model = await startModelServer({ record: false });
  await using orchestrator = createOrchestrator({ providers: [claudeCode(setUpCli(claudeCodeRecipe, model).options)] });
  let invocationCount = 0;
  const tool = defineTool({
    description: 'Looks a key up',
    input: z.object({ key: z.string() }),
    run: () => ++invocationCount,
  });
  const tools = Object.fromEntries(Array.from({ length: toolCount }, (_, index) => [`look_up_${index}`, tool]));
  const toolCallStep = { call: { mcp: 'host', tool: 'look_up_0', input: { key: 'colour' } } };
  const options = { cwd: mkdtempSync(join(tmpdir(), 'p')), tools };
  await orchestrator.run(script(toolCallStep, 'Done.'), options);
  const durationMs = await measureDuration(() =>
    orchestrator.run(script(...Array.from({ length: callCount }, () => toolCallStep), 'Done.'), options),
  );
  assert.equal(invocationCount, callCount + 1);
  return durationMs;
}

export const requestCases: ScalingCase[] = [
  {
    label: '`startServer`, N requests',
    size: 1000,
    sampleCount: 1,
    async measureAtSize(size) {
      await using runner = createOrchestrator({ providers: [adapterFactories.codex(createFakeOptions())] });
      const server = await startServer({ runner, history: join(mkdtempSync(join(tmpdir(), 'h')), 'history.jsonl') });
      return await timeRequests(server.socket, size).finally(() => server.close());
    },
  },
  {
    label: '`llmorch serve`, N requests',
    size: 1000,
    sampleCount: 1,
    measureAtSize: (size) => withServer((socket) => timeRequests(socket, size)),
  },
  {
    label: '`llmorch run --server`, an answer of N kB',
    size: 80,
    measureAtSize: (size) =>
      withServer(async (socket) => {
        const runRemoteTask = (text: string) => execa(llmorchBin, ['run', '--server', socket], { input: acts(text) });
        await runRemoteTask('Warm up');
        return measureDuration(async () =>
          assert.equal((await runRemoteTask(generateText(size))).stdout, generateText(size)),
        );
      }),
  },
  {
    label: '`llmorch mcp`, N tasks, 20 to a call',
    size: 400,
    sampleCount: 1,
    measureAtSize: (size) =>
      timeMcp(async (callTool) => {
        for (let offset = 0; offset < size; offset += 20) {
          const tasks = Array.from({ length: 20 }, (_, index) => ({ prompt: `Task ${offset + index}` }));
          const expectedResults = tasks.map(({ prompt }) => ({ text: `echo: ${prompt}` }));
          assert.partialDeepStrictEqual(await callTool('delegate', { tasks }), expectedResults);
        }
      }),
  },
  {
    label: '`llmorch mcp`, an answer of N kB, in pages',
    size: 80,
    measureAtSize: (size) =>
      timeMcp(async (callTool) => {
        let [page] = await callTool('delegate', { tasks: [{ prompt: acts(generateText(size)) }] });
        let text = page?.text;
        while (page?.nextOffset) {
          [page] = await callTool('wait', { ids: [page.id], offset: page.nextOffset });
          text = `${text}${page?.text}`;
        }
        assert.equal(text, generateText(size));
      }),
  },
  { label: '`tools`, N calls in a task', size: 10, sampleCount: 3, measureAtSize: (size) => timeTools(1, size) },
  { label: '`tools`, N offered and one called', size: 20, sampleCount: 3, measureAtSize: (size) => timeTools(size, 1) },
];
