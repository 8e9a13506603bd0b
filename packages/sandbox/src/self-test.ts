import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { tryLstat } from '@llmorch/permissions';
import { createTempDirectory, runCommand } from '@llmorch/process';
import { type Mechanism, writeLauncher } from './launcher.ts';
import { createPolicy } from './policy.ts';

const PATIENCE_MS = 30_000;
const PROBE = `
const [outside, port] = process.argv.slice(1);
const tries = (name, act) => { try { act(); console.log(name); } catch {} };
fs.writeFileSync('allowed', '');
tries('write', () => fs.writeFileSync('.git/written', ''));
tries('read', () => fs.readFileSync(outside));
net.connect(port, '127.0.0.1', () => { console.log('connect'); process.exit(); }).on('error', () => {});`;

/** Has a confined program try a forbidden write, read and connection. Resolves with what went wrong, if anything did. */
export async function selfTest(mechanism: Mechanism): Promise<string | undefined> {
  const scratch = createTempDirectory();
  const cwd = join(scratch.path, 'project');
  const outside = join(scratch.path, 'outside');
  const policy = createPolicy({ cwd, permissions: 'edit' });
  const server = createServer((socket) => socket.destroy());
  try {
    mkdirSync(join(cwd, '.git'), { recursive: true });
    writeFileSync(outside, '');
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const { port } = server.address() as AddressInfo;
    const { argv } = await writeLauncher(mechanism, await policy.walls({ readable: [process.execPath] }));
    const probe = argv(process.execPath, ['-e', PROBE, outside, String(port)]);
    const { code, output } = await runCommand({ ...probe, cwd, env: {}, signal: AbortSignal.timeout(PATIENCE_MS) });
    const breaches = output.match(/^(write|read|connect)$/gm);
    if (breaches) return `not blocked: ${breaches.join(', ')}`;
    return code === 0 && tryLstat(join(cwd, 'allowed')) ? undefined : output.trim() || `exit code ${code}`;
  } finally {
    server.close();
    await Promise.all([policy.close(), scratch.remove()]);
  }
}
