import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { codex } from '@llmorch/adapters-codex';
import { createOrchestrator } from '@llmorch/orchestrator';
import { findBinary } from '@llmorch/process';
import { createPolicy, findSandbox, type Policy, type Sandbox } from '@llmorch/sandbox';
import { acts, setUpFake, writeFiles } from '@llmorch/testkit';
import { measureDuration, type SampleSummary, sampleInterleaved } from '../measure.ts';
import { loadPeer } from '../peers.ts';
import { formatNumber, type Table } from '../table.ts';

interface PeerSandbox {
  initialize(config: object): Promise<void>;
  wrapWithSandbox(command: string): Promise<string>;
  cleanupAfterCommand(): void;
  reset(): Promise<void>;
}

const COMMAND = 'cat README.md';
const FILES_PER_DIRECTORY = 20;

/** Measures the sandbox overhead in ms of llmorch and `@anthropic-ai/sandbox-runtime`, which requires socat and rg. */
export async function benchmarkSandbox(sizes = [100, 20_000], rounds = 41): Promise<Table> {
  const detectedSandbox = await findSandbox();
  assert.ok(detectedSandbox.available, 'No sandbox mechanism is available on this machine.');
  const rows = [['Files', 'Added to', 'llmorch, ms', 'sandbox-runtime, ms']];
  for (const size of sizes) {
    const cwd = createRepository(size);
    const commands = await timeCommands(detectedSandbox, cwd, rounds);
    const tasks = await timeTasks(cwd, rounds);
    const formatOverhead = (summary: SampleSummary, baseline = commands.unsandboxed) =>
      formatNumber(summary.median - baseline.median);
    const peer = Number.isNaN(commands.peer.median) ? 'needs socat and rg' : formatOverhead(commands.peer);
    rows.push(
      [formatNumber(size), 'A task with no command', formatOverhead(tasks.sandboxed, tasks.unsandboxed), ''],
      ['', 'Each command', formatOverhead(commands.subsequent), peer],
      ['', "A task's first command, at `read`", formatOverhead(commands.read), peer],
      ['', "A task's first command, at `edit`", formatOverhead(commands.edit), peer],
    );
  }
  return rows;
}

function createRepository(size: number): string {
  const cwd = mkdtempSync(join(tmpdir(), 'p'));
  const getDirectoryPath = (index: number) => `src/${index % 30}/${index}`;
  const names = Array.from(
    { length: size },
    (_, index) => `${getDirectoryPath(Math.floor(index / FILES_PER_DIRECTORY))}/${index}.js`,
  );
  writeFiles(cwd, {
    ...Object.fromEntries(names.map((name) => [name, ''])),
    'README.md': 'Read me.',
    '.gitignore': '.env',
    '.env': 'A=1',
  });
  for (const args of [['init'], ['add', '--all']]) execFileSync('git', args, { cwd, stdio: 'ignore' });
  return cwd;
}

async function timeCommands({ confine, program }: Sandbox, cwd: string, rounds: number) {
  const runShellCommand = async (line: string) =>
    assert.equal((await promisify(execFile)('bash', ['-c', line], { cwd })).stdout, 'Read me.');
  async function runSandboxed(policy: Policy): Promise<void> {
    await runShellCommand((await confine(policy)).shell(COMMAND));
    policy.sweepTop();
  }
  // Includes the per-task work: scanning for secret files, creating the temp directory, and the final quarantine pass.
  const createFirstCommandSampler = (permissions: 'read' | 'edit') => () =>
    measureDuration(async () => {
      const policy = createPolicy({ cwd, permissions });
      await runSandboxed(policy);
      await policy.close();
    });
  const reusedPolicy = createPolicy({ cwd, permissions: 'edit' });
  const peer = await initializePeerSandbox(cwd, program);
  const samplers = {
    unsandboxed: () => measureDuration(() => runShellCommand(COMMAND)),
    subsequent: () => measureDuration(() => runSandboxed(reusedPolicy)),
    read: createFirstCommandSampler('read'),
    edit: createFirstCommandSampler('edit'),
    peer: async () =>
      peer
        ? measureDuration(() => peer.wrapWithSandbox(COMMAND).then(runShellCommand).then(peer.cleanupAfterCommand))
        : NaN,
  };
  const originalCwd = process.cwd();
  // sandbox-runtime uses `process.cwd()` as the project directory.
  process.chdir(cwd);
  return sampleInterleaved(samplers, { rounds }).finally(async () => {
    await Promise.all([reusedPolicy.close(), peer?.reset()]);
    process.chdir(originalCwd);
  });
}

async function initializePeerSandbox(cwd: string, bwrapPath: string): Promise<PeerSandbox | undefined> {
  if (!['socat', 'rg'].every((name) => findBinary(name, process.env.PATH))) return undefined;
  const { SandboxManager } = await loadPeer<{ SandboxManager: PeerSandbox }>(
    '@anthropic-ai/sandbox-runtime/dist/index.js',
  );
  await SandboxManager.initialize({
    bwrapPath,
    network: { allowedDomains: [], deniedDomains: [] },
    filesystem: { allowWrite: [cwd], denyWrite: [], denyRead: [join(cwd, '.env')] },
  });
  return SandboxManager;
}

/** Uses a fake CLI, whose latency is too low to mask the sandbox overhead. */
async function timeTasks(cwd: string, rounds: number) {
  await using orchestrator = createOrchestrator({ providers: [codex(setUpFake('codex').options)] });
  const createTaskSampler = (sandbox: boolean) => () =>
    measureDuration(() => orchestrator.run(acts('Done.'), { cwd, permissions: 'edit', sandbox }));
  return await sampleInterleaved(
    { unsandboxed: createTaskSampler(false), sandboxed: createTaskSampler(true) },
    { rounds, warmUps: 5 },
  );
}
