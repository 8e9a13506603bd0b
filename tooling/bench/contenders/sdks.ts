import type { Contender } from '../harness.ts';
import { loadPeer } from '../peers.ts';
import { CLAUDE_TOOLS, type TunedCli } from './command-line.ts';

type Query = AsyncIterable<{ type: string; result?: string }>;
type Closable = { close(): void };

interface AgentSdk {
  query(input: { prompt: string; options: object }): Query;
  startup(input: { options: object }): Promise<Closable & { query(prompt: string): Query }>;
  prewarm(input: { options: object }): Promise<Closable & { claim(input: { prompt: string; options: object }): Query }>;
}

interface CodexSdk {
  Codex: new (
    options: object,
  ) => { startThread(options: object): { run(prompt: string): Promise<{ finalResponse: string }> } };
}

const agentSdk = await loadPeer<AgentSdk>('@anthropic-ai/claude-agent-sdk/sdk.mjs');
const { Codex } = await loadPeer<CodexSdk>('@openai/codex-sdk/dist/index.js');

function createAgentSdkOptions({ file, env }: TunedCli, cwd?: string): object {
  const systemPrompt = { type: 'preset', preset: 'claude_code' };
  const settingSources = ['user', 'project'];
  return { pathToClaudeCodeExecutable: file, env, cwd, tools: CLAUDE_TOOLS, systemPrompt, settingSources };
}

/** Resolves on the `result` message of `query`, without waiting for the process to exit. */
function waitForResult(query: Query): Promise<string> {
  return new Promise((resolve, reject) => {
    const readMessages = async () => {
      for await (const { type, result = '' } of query) if (type === 'result') resolve(result);
    };
    readMessages().then(() => reject(new Error('The query ended without a result message.')), reject);
  });
}

export function createSdkQueryClient(cli: TunedCli): Contender {
  return {
    runPrompt: (prompt, cwd) => waitForResult(agentSdk.query({ prompt, options: createAgentSdkOptions(cli, cwd) })),
  };
}

/** Prestarts one process per task. `overlap` starts it during the previous task, which is faster with no idle time. */
function createPrestartedClient<WarmProcess extends Closable>(
  startProcess: () => Promise<WarmProcess>,
  sendPrompt: (warmProcess: WarmProcess, prompt: string, cwd: string) => Query,
  overlap: boolean,
): Contender {
  let nextProcess = startProcess();
  return {
    async runPrompt(prompt, cwd) {
      const warmProcess = await nextProcess;
      if (overlap) nextProcess = startProcess();
      const answer = await waitForResult(sendPrompt(warmProcess, prompt, cwd));
      if (!overlap) nextProcess = new Promise(setImmediate).then(startProcess);
      return answer;
    },
    close: async () => (await nextProcess).close(),
  };
}

export function createSdkStartupClient(cli: TunedCli, cwd: string, overlap: boolean): Contender {
  const startProcess = () => agentSdk.startup({ options: createAgentSdkOptions(cli, cwd) });
  return createPrestartedClient(startProcess, (warmProcess, prompt) => warmProcess.query(prompt), overlap);
}

export function createSdkPrewarmClient(cli: TunedCli): Contender {
  const startProcess = () => agentSdk.prewarm({ options: createAgentSdkOptions(cli) });
  return createPrestartedClient(
    startProcess,
    (warmProcess, prompt, cwd) => warmProcess.claim({ prompt, options: { cwd } }),
    false,
  );
}

export function createCodexSdkClient({ file, env }: TunedCli): Contender {
  const codex = new Codex({ codexPathOverride: file, env, config: { features: { shell_snapshot: false } } });
  return {
    async runPrompt(prompt, cwd) {
      return (await codex.startThread({ workingDirectory: cwd, skipGitRepoCheck: true }).run(prompt)).finalResponse;
    },
  };
}
