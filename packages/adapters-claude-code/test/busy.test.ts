import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createProject, createTaskSettings, startAgent } from './harness.ts';

/** Starts an agent on a mock CLI that responds `busy` to its first `busyCount` requests to change directory. */
function startBusyAgent(busyCount: number) {
  const home = createProject();
  const command = join(home, 'claude');
  const source = `#!${process.execPath}
    let requestCount = 0;
    const send = (message) => console.log(JSON.stringify(message));
    require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
      const { uuid, request_id, request } = JSON.parse(line);
      if (uuid) return send({ type: 'result', subtype: 'success', local_command: 'clear', user_message_uuids: [uuid] });
      const response = request.subtype === 'set_cwd' && ++requestCount <= ${busyCount}
        ? { status: 'rejected', reason: 'busy', message: 'busy at request ' + requestCount }
        : { status: 'ok', account: {}, version: '2.1.361' };
      send({ type: 'control_response', response: { request_id, response } });
    });`;
  writeFileSync(command, source, { mode: 0o755 });
  return startAgent({ options: { command, allowedBinaries: [command], env: { HOME: home } } });
}

it('retries a change of directory while the CLI is busy', async () => {
  const agent = await startBusyAgent(3);
  await expect(agent.open(createTaskSettings())).resolves.toBeDefined();
});

it('fails with a protocol error if the CLI stays busy', async () => {
  const agent = await startBusyAgent(1000);
  const message = expect.stringContaining('set_cwd: busy at request 14');
  await expect(agent.open(createTaskSettings())).rejects.toMatchObject({ code: 'protocol', message });
});
