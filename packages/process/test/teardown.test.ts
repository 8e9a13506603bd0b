import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { findMarkedProcesses, runCommand, spawnOwned } from '../src/index.ts';
import { processTable } from '../src/platform.ts';

const baseOptions = { cwd: '/', env: { PATH: process.env.PATH ?? '' } };
const filterLivePids = async (pids: number[]) =>
  (await processTable.list(0)).map(({ pid }) => pid).filter((pid) => pids.includes(pid));
const createShellOptions = (script: string) => ({ file: '/bin/sh', args: ['-c', script], ...baseOptions });

async function spawnProcessTree() {
  const child = await spawnOwned({
    file: process.execPath,
    args: [join(import.meta.dirname, 'process-tree.mjs')],
    ...baseOptions,
  });
  const pids: number[] = JSON.parse((await once(child.stdout, 'data'))[0]);
  return { child, pids };
}

describe.concurrent('spawnOwned', () => {
  it('terminates all descendants on stop, and no unrelated process', async ({ expect }) => {
    const [target, unrelated] = await Promise.all([spawnProcessTree(), spawnProcessTree()]);
    expect(await target.child.residentBytes()).toBeGreaterThan(50_000_000);
    await target.child.stop(500);
    expect(await filterLivePids(target.pids)).toEqual([]);
    expect(await filterLivePids(unrelated.pids)).toHaveLength(5);
    await unrelated.child.stop();
    expect(await filterLivePids(unrelated.pids)).toEqual([]);
  });

  it('rejects with invalid_input, not not_installed, if cwd does not exist', async ({ expect }) => {
    await expect(spawnOwned({ ...createShellOptions('true'), cwd: '/no/such/directory' })).rejects.toMatchObject({
      code: 'invalid_input',
    });
  });

  it.for(['killed', 'exited'])(
    'is cleaned up by the watchdog after the parent process ends (%s)',
    async (mode, { expect }) => {
      const parent = spawn(process.execPath, [join(import.meta.dirname, 'parent.mjs'), mode]);
      const { pids, directory } = JSON.parse((await once(parent.stdout, 'data'))[0]);
      // This descendant has no marker and is a session leader, so only its parent pid links it to the tree.
      const trackablePids = pids.toSpliced(2, 1);
      if (mode === 'killed') parent.kill('SIGKILL');
      await expect.poll(() => existsSync(directory)).toBe(false);
      expect(await filterLivePids(trackablePids)).toEqual([]);
      for (const pid of await filterLivePids(pids)) process.kill(pid, 'SIGKILL');
    },
  );
});

describe('file descriptor exhaustion', () => {
  it('still terminates the process tree, and reports a failed spawn as an internal error', async () => {
    const script = 'ulimit -n 256 && exec "$0" "$1"';
    const args = ['-c', script, process.execPath, join(import.meta.dirname, 'exhaust-descriptors.mjs')];
    const { code, output } = await runCommand({ file: '/bin/sh', args, ...baseOptions });
    expect({ code, output }).toEqual({ code: 0, output: 'start: internal\nalive: 0\n' });
  });
});

describe('findMarkedProcesses', () => {
  it('terminates only the processes with the marker, even if they ignore SIGTERM', async () => {
    const marker = `TASK=${randomUUID()}`;
    const child = await spawnOwned(
      createShellOptions(`${marker} sh -c 'trap "" TERM; echo $$; exec sleep 1000' & exec sleep 1000`),
    );
    const pid = Number((await once(child.stdout, 'data'))[0]);
    const marked = findMarkedProcesses(marker);
    expect(await marked.isAnyAlive()).toBe(true);
    await marked.terminate();
    expect(await filterLivePids([child.pid, pid])).toEqual([child.pid]);
    await child.stop();
  });
});

describe('runCommand', () => {
  it('rejects an unknown option', async () => {
    await expect(runCommand({ ...createShellOptions('true'), ...{ timeout: 5 } })).rejects.toMatchObject({
      code: 'invalid_input',
    });
  });

  it('passes arguments without shell expansion', async () => {
    const result = await runCommand({ file: '/bin/echo', args: ['$(id);', '*'], ...baseOptions });
    expect(result).toEqual({ code: 0, signal: null, output: '$(id); *\n' });
  });

  it('terminates a grandchild that holds the pipe open instead of waiting for it', async () => {
    const { code, output } = await runCommand(createShellOptions('sleep 1000 & echo $!; exit 3'));
    expect(code).toBe(3);
    expect(await filterLivePids([Number(output)])).toEqual([]);
  });

  it('retains only the tail of large output', async () => {
    const { output } = await runCommand(createShellOptions('yes lines | head -c 30000000 >&2; echo last >&2'));
    expect(output.length).toBeLessThan(20_000);
    expect(output).toMatch(/last\n$/);
  });

  it('terminates the process when the signal aborts', async () => {
    const controller = new AbortController();
    let pid = 0;
    const onStdout = (chunk: Buffer) => {
      pid = Number(chunk);
      controller.abort();
    };
    const resultPromise = runCommand({
      ...createShellOptions('echo $$; sleep 1000'),
      signal: controller.signal,
      onStdout,
    });
    await expect(resultPromise).rejects.toMatchObject({ code: 'cancelled' });
    expect(await filterLivePids([pid])).toEqual([]);
  });

  it('rejects with not_installed if the executable does not exist', async () => {
    await expect(runCommand({ file: '/no/such', args: [], ...baseOptions })).rejects.toMatchObject({
      code: 'not_installed',
    });
  });
});
