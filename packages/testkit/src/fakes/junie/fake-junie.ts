#!/usr/bin/env node
// A fake of `junie --acp=true`, based on JetBrains' docs and other clients. It calls the scripted model.
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SessionParams } from '../acp-session.ts';
import { openRpc, RpcFailure } from '../rpc.ts';
import { exitWithError, readMessages } from '../stdio.ts';
import { flags, home, readConfig, readJson, readServers, type ServerCommand } from './settings.ts';
import { createBuiltInTools, loadServerTools } from './tools.ts';
import { type JunieSession, runModelTurn } from './turn.ts';

interface OpenSessionParams {
  cwd: string;
  mcpServers: (ServerCommand & { name: string })[];
}

type PromptBlock = { type: 'text'; text: string } | { type: 'image'; mimeType: string; data: string };
type SavedSession = Pick<JunieSession, 'cwd' | 'history'>;

// Junie adds a non-standard `type` field to its JSON-RPC messages.
const rpc = openRpc({ jsonrpc: '2.0', type: 'JsonRpcMessage' });
const sessions = new Map<string, JunieSession>();
const sessionsDirectory = join(home, 'sessions');
const readSavedSession = (id: string) => readJson<SavedSession>(join(sessionsDirectory, id, 'state.json'));

function getSession({ sessionId }: SessionParams): JunieSession {
  const session = sessions.get(sessionId);
  if (!session) throw new RpcFailure(-32602, `Session ${sessionId} not found`);
  return session;
}

function describeSession({ id: sessionId, config }: JunieSession): object {
  const configOptions = Object.entries(config).map(([id, currentValue]) => ({ type: 'select', id, currentValue }));
  return { sessionId, configOptions };
}

/** Opens the session `id`. An unknown `id` opens an empty session without an error. */
async function openSession(id: string, { cwd, mcpServers }: OpenSessionParams): Promise<object> {
  if (!process.env.JUNIE_API_KEY) throw new RpcFailure(-32000, 'Authentication required');
  const { model = '', brave } = readConfig();
  const servers = { ...readServers(), ...Object.fromEntries(mcpServers.map((server) => [server.name, server])) };
  const mcpTools = await Promise.all(Object.entries(servers).map((entry) => loadServerTools(...entry)));
  const tools = Object.assign(createBuiltInTools(cwd), ...mcpTools);
  const config = { model, brave_mode: brave ? 'on' : 'brave-auto' };
  const session = { id, cwd, tools, config, history: readSavedSession(id).history ?? [] };
  sessions.set(id, session);
  return describeSession(session);
}

async function handlePrompt(params: SessionParams & { prompt: PromptBlock[] }): Promise<object> {
  const session = getSession(params);
  const { id, cwd, history } = session;
  const content = params.prompt.map((block) =>
    block.type === 'text' ? block : { image_url: { url: `data:${block.mimeType};base64,${block.data}` } },
  );
  history.push({ role: 'user', content });
  session.abortController = new AbortController();
  const { signal } = session.abortController;
  try {
    return await runModelTurn(rpc, session, signal);
  } catch (error) {
    if (signal.aborted) return { stopReason: 'cancelled' };
    throw error;
  } finally {
    mkdirSync(join(sessionsDirectory, id), { recursive: true });
    writeFileSync(join(sessionsDirectory, id, 'state.json'), JSON.stringify({ cwd, history }));
  }
}

if (flags.acp !== 'true') exitWithError('The fake Junie requires --acp=true.');
readMessages(
  rpc.serve({
    initialize: () => ({
      protocolVersion: 1,
      agentInfo: { name: 'junie', version: '0.0.0-fake' },
      agentCapabilities: { promptCapabilities: { image: true }, sessionCapabilities: { list: {}, resume: {} } },
    }),
    'session/new': (params: OpenSessionParams) => openSession(`session-${randomBytes(6).toString('hex')}`, params),
    'session/resume': (params: SessionParams & OpenSessionParams) => openSession(params.sessionId, params),
    'session/list'({ cwd }: OpenSessionParams) {
      const ids = existsSync(sessionsDirectory) ? readdirSync(sessionsDirectory) : [];
      const matchingIds = ids.filter((id) => readSavedSession(id).cwd === cwd);
      return { sessions: matchingIds.map((sessionId) => ({ sessionId, cwd })) };
    },
    'session/set_config_option'(params: SessionParams & { configId: keyof JunieSession['config']; value: string }) {
      const session = getSession(params);
      if (params.configId !== process.env.FAKE_JUNIE_LOCKED) session.config[params.configId] = params.value;
      return describeSession(session);
    },
    'session/prompt': handlePrompt,
    'session/cancel': (params: SessionParams) => getSession(params).abortController?.abort(),
  }),
);
