import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { escapeControlCharacters } from '@llmorch/report/format';
import {
  claudeCodeRecipe,
  codexRecipe,
  dummyKey,
  script,
  setUpCli,
  startModelServer,
  writeFiles,
} from '@llmorch/testkit';
import { execa } from 'execa';
import { afterAll, describe, expect, it } from 'vitest';
import { bin, createTestDirectory, runCli, writeTempFile } from './command-line.ts';

const [server, failingServer] = await Promise.all([startModelServer(), startModelServer()]);
failingServer.startOutage({ fail: 'server' });
afterAll(() => Promise.all([server.close(), failingServer.close()]));

const LLMORCH_CONFIG = writeTempFile('config.json', {
  selector: 'preference',
  providers: [
    { adapter: 'claude-code', ...setUpCli(claudeCodeRecipe, server).options },
    { adapter: 'codex', ...setUpCli(codexRecipe, server).options },
    { adapter: 'claude-code', name: 'down', ...setUpCli(claudeCodeRecipe, failingServer).options },
    { adapter: 'claude-code', name: 'out', ...setUpCli(claudeCodeRecipe, server, 'logged-out').options },
  ],
});
const env = { LLMORCH_CONFIG };
const runTask = (...args: string[]) => runCli(['run', ...args], { env });
const RESUME_HINT_PATTERN = /^To resume: llmorch run --resume (\S+) .*PROMPT$/;

describe('llmorch run', () => {
  it('reads the prompt from stdin, and prints only the final message', async () => {
    const input = script({ say: 'Looking.', call: { shell: 'ls' } }, 'Größe: 灯台');
    expect(await runCli(['run'], { env, input })).toMatchObject({
      exitCode: 0,
      stdout: 'Größe: 灯台',
      stderr: expect.stringMatching(RESUME_HINT_PATTERN),
    });
  });

  it.for(['edit', 'full'])("applies the agent CLI's deny rules to verify at permission level %s", async (level) => {
    const cwd = createTestDirectory();
    writeFiles(cwd, {
      '.claude/settings.json': { permissions: { deny: ['Read(./private/**)', 'Edit(./pinned.txt)'] } },
      'private/plan.txt': 'The private plan.',
      'open.txt': 'The open plan.',
      'pinned.txt': 'Pinned.',
      'test.sh': 'cat open.txt private/plan.txt; echo Changed. > pinned.txt; exit 1',
    });
    await runCli(['run', '--permissions', level, '--verify', 'sh test.sh', script('Done.')], { env, cwd });
    const repairRequest = server.requests.at(-1)?.raw;
    expect(repairRequest).toContain('The open plan.');
    expect(repairRequest).not.toContain('The private plan.');
    expect(readFileSync(join(cwd, 'pinned.txt'), 'utf8')).toBe('Pinned.');
  });

  it('rejects --config when a server is set', async () => {
    const result = await runCli(['run', '--config', LLMORCH_CONFIG, 'Hi'], { env: { LLMORCH_SERVER: 'local' } });
    expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(/--config.*LLMORCH_SERVER/) });
  });

  it('appends delayed stdin text to the prompt', async () => {
    const shellCommand = '(sleep 1; echo +piped-line) | "$NODE" "$BIN" run "Review this"';
    await execa('sh', ['-c', shellCommand], {
      cwd: createTestDirectory(),
      env: { ...env, NODE: process.execPath, BIN: bin },
    });
    expect(server.requests.at(-1)?.prompt).toContain('Review this\n\n+piped-line');
  });

  it('does not wait for an open stdin socket, and restarts the task if data arrives later', async () => {
    const requestReceived = server.nextRequest('never-comes');
    const args = [bin, 'run', script({ wait: { gate: 'never-comes' } })];
    const child = execa(process.execPath, args, { cwd: createTestDirectory(), env });
    await requestReceived;
    child.stdin.write(script('Read it all.'));
    expect((await child).stdout).toBe('Read it all.');
  });

  it('edits only with edit permission, and logs denied tool calls', async () => {
    const cwd = createTestDirectory();
    const prompt = script({ call: { write: join(cwd, 'a.txt'), content: 'new' } }, 'Done.');
    expect((await runTask(prompt, '--cwd', cwd)).stderr).toMatch(/^1 tool call was denied: .*a\.txt/);
    expect((await runTask(prompt, '--cwd', cwd, '--permissions', 'edit')).stderr).toMatch(RESUME_HINT_PATTERN);
    expect(readFileSync(join(cwd, 'a.txt'), 'utf8')).toBe('new');
  });

  it('prints the validated value for a schema', async () => {
    const schema = writeTempFile('schema.json', { type: 'array', items: { type: 'number' } });
    expect(
      JSON.parse((await runTask(script('Here: [1, 2]'), '--schema', schema, '--provider', 'codex')).stdout),
    ).toEqual([1, 2]);
  });

  it('tries providers in the order of --provider, and logs the failover with --verbose', async () => {
    const providerArgs = ['--provider', 'down', '--provider', 'codex'];
    const { stdout, stderr } = await runTask(script('Private answer'), ...providerArgs, '--json', '--verbose');
    expect(JSON.parse(stdout)).toMatchObject({
      ok: true,
      text: 'Private answer',
      provider: 'codex',
      usage: { inputTokens: expect.any(Number) },
      attempts: [{ provider: 'down', error: { code: 'upstream' } }, { provider: 'codex' }],
    });
    expect(stderr).toMatch(/agent_started provider=down[\s\S]*failover .*from=down[\s\S]*task_succeeded/);
    expect(stderr).not.toContain('Private answer');
  });

  it('exits with 1 when the task fails', async () => {
    const { stdout, exitCode } = await runTask(script({ fail: 'context' }), '--provider', 'claude-code', '--json');
    expect(JSON.parse(stdout)).toMatchObject({
      ok: false,
      error: { code: 'context_exceeded', provider: 'claude-code' },
    });
    expect(exitCode).toBe(1);
  });

  it('cancels on Ctrl-C, and stops the agent before it exits', async () => {
    const requestReceived = server.nextRequest('never-opened');
    const child = runTask(script({ wait: { gate: 'never-opened' } }), '--json', '--verbose');
    await requestReceived;
    child.kill('SIGINT');
    const { stdout, stderr, exitCode } = await child;
    expect([JSON.parse(stdout).error.code, exitCode]).toEqual(['cancelled', 130]);
    expect(() => process.kill(Number(/ pid=(\d+)/.exec(stderr)?.[1]), 0)).toThrow('ESRCH');
  });

  it('escapes control sequences and masks secrets on a TTY', async () => {
    const prompt = script({ say: ['a\x1b]0;title\x07b\x1b', `[2Jc\x9b ${dummyKey.slice(0, 9)}`, dummyKey.slice(9)] });
    const scriptArgs = ['-qec', '"$NODE" "$BIN" run "$PROMPT"', '/dev/null'];
    const { stdout } = await execa('script', scriptArgs, {
      env: { ...env, NODE: process.execPath, BIN: bin, PROMPT: prompt },
    });
    expect(stdout.split('\r\n')[0]).toBe('a␛]0;title␇b␛[2Jc\ufffd [secret]');
  });
});

it('escapes control characters except newline and tab', () => {
  expect(escapeControlCharacters('a\r\n\tb\u202e\b')).toBe('a\n\tb\ufffd␈');
});

it('reports readiness, credential source and remedy in doctor, without model requests', async () => {
  const initialRequestCount = server.requests.length;
  const providerArgs = ['--provider', 'codex', '--provider', 'out'];
  const { stdout, exitCode } = await runCli(['doctor', ...providerArgs], { env });
  expect(stdout).toMatch(
    /codex: ready\n +Found at +\S+codex\n +Version +0\.183\.0\n +Starts +yes\n +Logged in +yes\n +Paid by +the key in/,
  );
  expect(stdout).toMatch(/out: not ready\n[\s\S]*Starts +yes\n +Logged in +no\n +To do +out is not logged in\. Run/);
  expect(stdout).not.toContain(dummyKey);
  expect([exitCode, server.requests.length]).toEqual([1, initialRequestCount]);
});
