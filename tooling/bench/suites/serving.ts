import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createClient } from '@llmorch/server/client';
import { type CliSetup, setUpCli, setUpFake } from '@llmorch/testkit';
import { adapterFactories } from '../../fakes.ts';
import { findFreePort } from '../../free-port.ts';
import type { RealCli } from '../../real-clis.ts';
import { type ServerProcess, startServerProcess } from '../../soak/server-process.ts';
import { createOneShotClient, createTunedCli, readCommandOutput } from '../contenders/command-line.ts';
import { createLibraryClient, llmorchBin } from '../contenders/llmorch.ts';
import { type Contender, createProject, runTask, startModel } from '../harness.ts';
import { measureDuration, sampleInterleaved } from '../measure.ts';
import { formatNumber, formatRatio, formatSummary, type Table } from '../table.ts';

/** Times a warm task in process and over HTTP, on a low-latency fake agent. HTTP includes history and log writes. */
export async function benchmarkHttpOverhead(rounds = 1000): Promise<Table> {
  const { options, home } = setUpFake('codex');
  const server = await startServerProcess([{ adapter: 'codex', ...options }]);
  const [libraryClient, httpClient] = [createLibraryClient(adapterFactories.codex(options)), createHttpClient(server)];
  try {
    const createSampler = (contender: Contender) => () => measureDuration(() => contender.runPrompt('Hi', home));
    const { inProcess, http } = await sampleInterleaved(
      { inProcess: createSampler(libraryClient), http: createSampler(httpClient) },
      { rounds, warmUps: rounds / 2 },
    );
    return [
      ['Library, ms', 'Over HTTP, ms', 'Added, ms'],
      [formatSummary(inProcess), formatSummary(http), formatNumber(http.median - inProcess.median)],
    ];
  } finally {
    await Promise.all([libraryClient.close?.(), server.stop()]);
  }
}

/** Times a task with a new conversation on a warm server. Commands are timed from spawn to exit. */
export async function benchmarkServer(clis: readonly RealCli[], rounds = 15): Promise<Table> {
  const rows = [
    ['CLI', 'Over HTTP, ms', '`run --server`, ms', 'One-shot, ms', 'One-shot ÷ `run --server`', '`opencode serve`, ms'],
  ];
  await using model = await startModel();
  for (const cli of clis) {
    const cwd = createProject(cli);
    const server = await startServerProcess([{ adapter: cli.name, ...setUpCli(cli.recipe, model).options }]);
    const peer = cli.name === 'opencode' ? await startOpencodeServer(setUpCli(cli.recipe, model)) : undefined;
    const createSampler = (contender: Contender | undefined) => async () => {
      // Waits for the previous contender's background work to finish, to exclude it from this sample.
      await new Promise((resolve) => setTimeout(resolve, 300));
      return measureDuration(() => contender && runTask(contender, cwd));
    };
    const samplers = {
      http: createSampler(createHttpClient(server)),
      command: createSampler(createRemoteCommandClient(server)),
      oneShot: createSampler(createOneShotClient(createTunedCli(cli.name, setUpCli(cli.recipe, model)))),
      peerServer: createSampler(peer),
    };
    try {
      const { http, command, oneShot, peerServer } = await sampleInterleaved(samplers, { rounds, warmUps: 2 });
      rows.push([
        cli.name,
        formatSummary(http),
        formatSummary(command),
        formatSummary(oneShot),
        formatRatio(oneShot.median, command.median),
        peer ? formatSummary(peerServer) : '',
      ]);
    } finally {
      await Promise.all([server.stop(), peer?.close?.()]);
    }
  }
  return rows;
}

function createHttpClient({ socket }: ServerProcess): Contender {
  const client = createClient({ address: socket });
  return {
    async runPrompt(prompt, cwd) {
      const result = await client.run({ prompt, cwd });
      if (!result.ok) throw new Error(result.error.message);
      return result.text;
    },
  };
}

function createRemoteCommandClient({ home }: ServerProcess): Contender {
  const env = { HOME: home, PATH: process.env.PATH };
  return {
    runPrompt: (prompt, cwd) =>
      readCommandOutput({ file: llmorchBin, args: ['run', '--server', 'local', prompt], env }, cwd),
  };
}

async function startOpencodeServer(setup: CliSetup): Promise<Contender> {
  const [{ file, env }, port] = [createTunedCli('opencode', setup), await findFreePort()];
  const args = ['serve', '--hostname', '127.0.0.1', '--port', `${port}`];
  const child = spawn(file, args, { cwd: setup.home, env, stdio: ['ignore', 'pipe', 'ignore'], detached: true });
  await new Promise((resolve, reject) => {
    child.stdout.on('data', (chunk) => String(chunk).includes('listening') && resolve(chunk));
    child.once('exit', () => reject(new Error('opencode serve exited before it started listening.')));
  });
  async function postJson(path: string, cwd: string, body: object) {
    const url = `http://127.0.0.1:${port}${path}?directory=${encodeURIComponent(cwd)}`;
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    return (await response.json()) as { id: string; parts: { type: string; text?: string }[] };
  }
  return {
    async runPrompt(text, cwd) {
      const { id } = await postJson('/session', cwd, {});
      const { parts } = await postJson(`/session/${id}/message`, cwd, { parts: [{ type: 'text', text }] });
      return parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
    },
    // Kills the process group, because `child` may be the npm launcher rather than the server executable.
    close: () => process.kill(-Number(child.pid), 'SIGKILL') && once(child, 'exit'),
  };
}
