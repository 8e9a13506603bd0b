import { claudeCodeRecipe, script, setUpCli, startModelServer } from '@llmorch/testkit';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { createUser, startServe, token } from '../../packages/cli/test/serve/start-serve.ts';

const hasCurl = !(await execa('curl', ['--version'], { reject: false })).failed;

async function startServer() {
  const model = await startModelServer();
  const { url } = await startServe(
    createUser({ providers: [{ adapter: 'claude-code', ...setUpCli(claudeCodeRecipe, model).options }] }),
  );
  const env = { LLMORCH_SERVER: url, LLMORCH_TOKEN: token };
  return { run: execa({ cwd: import.meta.dirname, env, reject: false }), [Symbol.asyncDispose]: model.close };
}

it('streams a response to the Python client, which exits with 1 on a failed or rejected task', async () => {
  await using server = await startServer();
  const runPythonClient = (prompt: string) => server.run('python3', ['ask.py', prompt]);
  expect(await runPythonClient(script({ say: ['Größe: ', '灯台'] }))).toMatchObject({
    exitCode: 0,
    stdout: 'Größe: 灯台',
  });
  expect(await runPythonClient(script({ fail: 'context' }))).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('claude-code'),
  });
  expect(await runPythonClient(' ')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/^The task: "prompt"/),
  });
});

it.runIf(hasCurl)('returns the task result to curl', async () => {
  await using server = await startServer();
  const { stdout } = await server.run('sh', ['ask.sh'], { input: JSON.stringify({ prompt: script('Hello.') }) });
  expect(JSON.parse(stdout)).toMatchObject({ ok: true, text: 'Hello.' });
});
