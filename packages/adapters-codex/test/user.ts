import { spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ConversationSettings, ProviderOptions, TurnEvent, TurnRequest } from '@llmorch/protocol';
import { codexRecipe, type Files, setUpCli, startModelServer, type User, writeFiles } from '@llmorch/testkit';
import { openChannel, openJsonRpc } from '@llmorch/transport-pipe';
import { onTestFinished } from 'vitest';
import { codex } from '../src/index.ts';

/** Sets up a home directory, a model server and one Codex process, which is started by the first task. */
export async function setUpUser(user: User = 'plain', options: ProviderOptions = {}) {
  const server = await startModelServer();
  const setup = setUpCli(codexRecipe, server, user);
  const provider = codex({ ...setup.options, ...options, env: { ...setup.options.env, ...options.env } });
  const codexHome = join(setup.home, '.codex');
  const configFile = join(codexHome, 'config.toml');
  let agentPromise: ReturnType<typeof provider.start> | undefined;
  onTestFinished(async () => {
    await agentPromise?.then((agent) => agent.stop());
    await server.close();
    await setup.remove();
  });

  function createProject(files: Files = {}): string {
    const path = mkdtempSync(join(setup.home, 'project-'));
    writeFiles(path, files);
    return path;
  }

  async function openConversation(overrides: Partial<ConversationSettings> = {}) {
    const defaults = { permissions: 'read', allowCommands: [], mcpServers: {}, trustProject: false } as const;
    const settings = { ...defaults, cwd: overrides.cwd ?? createProject(), timeouts: {}, ...overrides };
    agentPromise ??= provider.start(settings);
    return (await agentPromise).open(settings);
  }

  /** Runs `prompt` in a new conversation. The returned `request` is the last model request. */
  async function runTask(
    prompt: string,
    overrides?: Partial<ConversationSettings>,
    turnOptions?: Partial<TurnRequest>,
  ) {
    const conversation = await openConversation(overrides);
    const events: TurnEvent[] = [];
    try {
      const result = await conversation.turn({ prompt, onEvent: (event) => events.push(event), ...turnOptions });
      return { ...result, id: conversation.id, events, request: server.requests.at(-1) };
    } finally {
      await conversation.close();
    }
  }

  return {
    server,
    markers: setup.markers,
    codexHome,
    createProject,
    openConversation,
    runTask,
    /** Marks all hooks as trusted, as a review in Codex does. */
    async trustHooks() {
      const child = spawn('codex', ['app-server'], { env: setup.options.env, cwd: setup.home, stdio: 'pipe' });
      const channel = openChannel({ input: child.stdout, output: child.stdin });
      const rpc = openJsonRpc(channel, { onNotification() {}, onRequest: () => undefined, onUnmatchedMessage() {} });
      await rpc.request('initialize', { clientInfo: { name: 'test', version: '1' } });
      const { hooks } = Object(await rpc.request('hooks/list', {})).data[0];
      child.stdin.end();
      for (const { key, currentHash } of hooks)
        this.extendConfig('', `[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"`);
    },
    readConfig: () => readFileSync(configFile, 'utf8'),
    /** Prepends `keys` and appends `tables` to the user's `config.toml`. */
    extendConfig(keys: string, tables = '') {
      writeFileSync(configFile, `${keys}\n${this.readConfig()}\n${tables}\n`);
    },
  };
}
