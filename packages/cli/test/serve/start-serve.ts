import { setUpFake } from '@llmorch/testkit';
import { onTestFinished } from 'vitest';
import { createTestDirectory, runCli, writeTempFile } from '../command-line.ts';

export const token = 'a-token-for-the-tests';

/** Returns an environment with a new HOME, and therefore a separate server socket. */
export function createUser(config: object = {}) {
  const providers = [{ adapter: 'claude-code', ...setUpFake('claude-code').options }];
  return { HOME: createTestDirectory(), LLMORCH_CONFIG: writeTempFile('config.json', { providers, ...config }) };
}

/** Starts `llmorch serve` on its socket and on loopback, and resolves when it listens. */
export async function startServe(env = createUser(), cwd = createTestDirectory()) {
  const child = runCli(['serve', '--listen', '127.0.0.1:0'], { cwd, env: { ...env, LLMORCH_TOKEN: token } });
  onTestFinished(async () => {
    child.kill('SIGTERM');
    await child;
  });
  let output = '';
  const [, socket = '', history = '', url = ''] = await new Promise<string[]>((resolve, reject) => {
    child.stderr.on('data', (chunk) => {
      output += chunk;
      const match = / on (\S+)\n.*\nHistory: (.*)\nListening on (\S+) /.exec(output);
      if (match) resolve(match);
    });
    child.then(({ stderr }) => reject(new Error(stderr)));
  });
  return { child, env, cwd, socket, history, url, getStderr: () => output };
}
