import { readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ModelRequest, type Step, setUpCli, startModelServer, writeFiles } from '@llmorch/testkit';
import { execa } from 'execa';
import { describe, it, type TestContext } from 'vitest';
import { type RealCli, realClis } from '../../../../tooling/real-clis.ts';
import { bin, createTestDirectory } from '../command-line.ts';

const manual = readFileSync(new URL('../../../../docs/serving.md', import.meta.url), 'utf8');

// Codex waits only for required MCP servers, and the scripted model would respond before the server has started.
const CODEX_SETTINGS = ['required=true', 'default_tools_approval_mode="approve"'];

/** Each CLI's non-interactive command line with tool calls allowed, without the prompt. */
const ONE_SHOT_COMMANDS: Record<string, string[]> = {
  'claude-code': ['claude', '--allowedTools=mcp__llmorch', '-p'],
  codex: [
    'codex',
    'exec',
    '--skip-git-repo-check',
    ...CODEX_SETTINGS.map((setting) => `-cmcp_servers.llmorch.${setting}`),
  ],
  gemini: ['gemini', '--yolo', '-p'],
  'qwen-code': ['qwen', '--yolo', '-p'],
  opencode: ['opencode', 'run'],
};

/** A scripted model that calls `delegate`, calls `wait` while the task is running, then returns the task's response. */
function respondWithDelegation({ messages, tools }: ModelRequest): Step {
  const result = messages.findLast(({ role }) => role === 'tool')?.text;
  const createMcpCall = (tool: string, input: object) => ({ call: { mcp: 'llmorch', tool, input } });
  // Qwen Code allows an MCP tool call only after a `tool_search` for that tool.
  const requiresToolSearch = tools.some(({ name }) => name === 'tool_call');
  const toolResultCount = messages.filter(({ role }) => role === 'tool').length;
  const query = 'select:mcp__llmorch__delegate,mcp__llmorch__wait';
  if (requiresToolSearch && toolResultCount === 0) return { call: { tool: 'tool_search', input: { query } } };
  if (result === undefined || (requiresToolSearch && toolResultCount === 1))
    return createMcpCall('delegate', { tasks: [{ prompt: 'What is the word?' }] });
  const id = result.includes('still running') && /g[0-9a-f]{16}/.exec(result)?.[0];
  return id ? createMcpCall('wait', { ids: [id] }) : { say: /word-from-[\w-]+/.exec(result)?.[0] ?? result };
}

/** Registers llmorch in an agent CLI with the `mcp add` command from the manual, then prompts that CLI. */
async function testDelegation({ name, recipe }: RealCli, delayMs: number, { expect }: TestContext): Promise<void> {
  const [executable = '', ...oneShotArgs] = ONE_SHOT_COMMANDS[name] ?? [];
  const [, ...addServerArgs] = String(new RegExp(`^${executable} mcp add .*`, 'm').exec(manual)).split(' ');
  const targetCli = realClis.find(({ name }) => name === addServerArgs.at(-1)) as RealCli;
  await using model = await startModelServer({ respond: respondWithDelegation });
  await using targetModel = await startModelServer({ respond: () => sleep(delayMs, `word-from-${targetCli.name}`) });
  const { home, options } = setUpCli(recipe, model);
  const providers = [{ adapter: targetCli.name, ...setUpCli(targetCli.recipe, targetModel).options }];
  writeFiles(home, { '.config/llmorch/config.json': { providers } });
  const [binDirectory, cwd] = [createTestDirectory(), createTestDirectory()];
  symlinkSync(bin, join(binDirectory, 'llmorch'));
  const env = {
    ...options.env,
    PATH: binDirectory + delimiter + options.env.PATH,
    PWD: cwd,
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
  };
  const runAgentCli = (...args: string[]) => execa(executable, args, { cwd, env, extendEnv: false, input: '' });

  await runAgentCli(...addServerArgs);
  const modelArgs = name === 'gemini' ? ['-m', String(options.model)] : [];
  expect((await runAgentCli(...modelArgs, ...oneShotArgs, 'Ask another agent for the word.')).stdout.trim()).toBe(
    `word-from-${targetCli.name}`,
  );
}

describe.concurrent('delegation through llmorch mcp', { timeout: 240_000 }, () => {
  it('opencode receives the result of a task that exceeds its 60 s tool timeout', (context) =>
    testDelegation(realClis[4], 62_000, context));
  it.for(realClis.slice(0, 4))('$name receives the response of another CLI', (cli, context) =>
    testDelegation(cli, 0, context),
  );
});
