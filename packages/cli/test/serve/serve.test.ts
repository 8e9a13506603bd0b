import { existsSync } from 'node:fs';
import { createClient } from '@llmorch/server/client';
import { acts } from '@llmorch/testkit';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { createRepository, writeFiles } from '../../../batch/test/fixtures.ts';
import { bin, runCli, traceLoadedModules } from '../command-line.ts';
import { createUser, startServe, token } from './start-serve.ts';

const hangingPrompt = acts('So far.', { wait: 'forever' });

describe('llmorch serve', () => {
  it('keeps finished results after SIGKILL, and reports running tasks as interrupted', async () => {
    const first = await startServe();
    const client = createClient({ address: first.socket });
    const [{ id: finishedId }, interruptedId] = [
      await client.run({ prompt: acts('Kept.') }),
      await client.submit({ prompt: hangingPrompt }),
    ];
    const types: string[] = [];
    for await (const { type } of client.events(interruptedId)) {
      types.push(type);
      if (type !== 'text') continue;
      first.child.kill('SIGKILL');
      await first.child;
      await startServe(first.env);
    }
    expect(types).toEqual(['start', 'text', 'gap', 'result']);
    expect([await client.get(finishedId), await client.get(interruptedId)]).toMatchObject([
      { ok: true, text: 'Kept.' },
      { state: 'done', ok: false, error: { message: expect.stringContaining('interrupted') } },
    ]);
    expect((await runCli(['report', first.history])).stdout).toMatch(/unfinished/i);
    expect((await runCli(['report', first.history, finishedId])).stdout).toContain('Kept.');
  });

  it('drains running tasks on SIGTERM, and rejects new ones', async () => {
    const { child, socket, getStderr } = await startServe();
    const client = createClient({ address: socket });
    const taskId = await client.submit({ prompt: hangingPrompt });
    child.kill('SIGTERM');
    await expect.poll(getStderr).toContain('Waiting for the accepted tasks to finish');
    await expect(client.submit({ prompt: 'Late' })).rejects.toMatchObject({ code: 'closed' });
    expect(await client.cancel(taskId)).toMatchObject({ error: { code: 'cancelled' } });
    expect([(await child).exitCode, existsSync(socket)]).toEqual([0, false]);
  });
});

describe('llmorch run --server', () => {
  it('has the same output and exit code as a local run, without a client config', async () => {
    const { env } = await startServe();
    const remoteEnv = { HOME: env.HOME, LLMORCH_SERVER: 'local' };
    const argumentLists = [['Review this'], [acts({ fail: 'context' })], [acts({ fail: 'context' }), '--locale', 'de']];
    for (const args of argumentLists) {
      const results = [env, remoteEnv].map(async (env) => {
        const { exitCode, stdout, stderr } = await runCli(['run', ...args], { env, input: '+piped' });
        return { exitCode, stdout, stderr: stderr.replace(/--resume \S+/, '') };
      });
      expect(await results[1]).toEqual(await results[0]);
    }
  });

  it("uses a worktree of the client's cwd, and logs the setup and verify commands", async () => {
    const [{ socket }, cwd] = [await startServe(), createRepository({ 'a.txt': 'a' })];
    writeFiles(cwd, { 'a.txt': 'uncommitted' });
    const flags = ['--worktree', '--setup', 'true', '--verify', 'grep -x a a.txt', '--permissions', 'full'];
    const { stdout, stderr } = await runCli(['run', 'Hi', '--server', socket, ...flags, '--verbose', '--json'], {
      cwd,
    });
    expect(JSON.parse(stdout)).toMatchObject({ ok: true, cwd, files: [] });
    expect(stderr).toMatch(/without the uncommitted changes.*\n· true: passed\n· grep -x a a.txt: passed/);
  });

  it('streams to a terminal', async () => {
    const { socket } = await startServe();
    const env = { NODE: process.execPath, BIN: bin, LLMORCH_SERVER: socket, PROMPT: hangingPrompt };
    const terminal = execa('script', ['-qec', '"$NODE" "$BIN" run "$PROMPT"', '/dev/null'], { env, reject: false });
    terminal.stdout.on('data', (chunk) => String(chunk).includes('So far.') && terminal.stdin.write('\x03'));
    expect((await terminal).stdout).toMatch(/^So far\..*cancelled/s);
  });

  it('is listed by status while running, and is cancelled by SIGINT', async () => {
    const { env } = await startServe();
    const child = runCli(['run', hangingPrompt, '--server', 'local', '--json'], { env });
    await expect
      .poll(async () => (await runCli(['status'], { env })).stdout)
      .toMatch(/claude-code +busy: 1.*\n\nTasks: 1\n +t\w+ .* · claude-code/);
    child.kill('SIGINT');
    const { stdout, exitCode } = await child;
    expect([JSON.parse(stdout).error.code, exitCode]).toEqual(['cancelled', 130]);
  });

  it('prints the reason when the server rejects the task or is unreachable', async () => {
    const { url, cwd } = await startServe();
    const runWithToken = (LLMORCH_TOKEN: string, ...flags: string[]) =>
      runCli(['run', 'Hi', '--server', url, ...flags], { cwd, env: { LLMORCH_TOKEN } });
    const matchFailure = (exitCode: number, text: string) => ({ exitCode, stderr: expect.stringContaining(text) });
    const runs = [
      runWithToken(token),
      runWithToken('wrong'),
      runWithToken(token, '--permissions', 'edit'),
      runWithToken(token, '--permissions', 'write'),
      runCli(['run', 'Hi', '--server', 'local'], { env: createUser() }),
    ];
    expect(await Promise.all(runs)).toMatchObject([
      { exitCode: 0, stdout: 'echo: Hi' },
      matchFailure(2, 'The token is missing or invalid'),
      matchFailure(2, 'server.permissions'),
      matchFailure(2, 'The task: "permissions" must be one of: read, edit, full.'),
      matchFailure(1, '"llmorch serve" is running'),
    ]);
  });

  it('loads no schemas, config or orchestrator', async () => {
    const { socket } = await startServe();
    const { stdout, code } = await traceLoadedModules(['run', 'Hi', '--server', socket, '--permissions', 'edit']);
    expect(stdout).toBe('echo: Hi');
    expect(
      ['createClient', 'ZodError', 'loadConfig', 'createOrchestrator'].filter((name) => code.includes(name)),
    ).toEqual(['createClient']);
  });
});
