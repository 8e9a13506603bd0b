import { resolve, sep } from 'node:path';
import { type Access, type DriverConversation, readWire, reportedError } from '@llmorch/adapter-base';
import { findBinary } from '@llmorch/process';
import { type ConversationSettings, createInputError, type McpServer } from '@llmorch/protocol';
import { type JsonRpc, RpcError } from '@llmorch/transport-pipe';
import { configureSession } from './configure-session.ts';
import type { AcpConnection } from './connection.ts';
import { createConversation } from './conversation.ts';
import { message } from './messages.ts';
import type { AcpSession } from './quirks.ts';
import { AUTH_REQUIRED, createUnsupportedError, formatRpcError } from './to-error.ts';
import { newSessionSchema, sessionListSchema, sessionStateSchema } from './wire.ts';

/** Creates or resumes a session. Throws if any of `requestedSettings` cannot be applied. */
export async function openSession(
  connection: AcpConnection,
  requestedSettings: ConversationSettings,
  access: Access,
): Promise<DriverConversation> {
  const { rpc, quirks, context, sessions } = connection;
  const settings = (await quirks.beforeOpen?.(requestedSettings, rpc, access)) ?? requestedSettings;
  const params = toSessionParams(connection, settings, access);
  const newSession = settings.resume ? undefined : readWire(newSessionSchema, await rpc.request('session/new', params));
  const id = newSession?.sessionId ?? String(settings.resume);
  if (sessions.has(id)) {
    if (newSession) throw reportedError('protocol', context.provider, JSON.stringify({ sessionId: id }));
    throw createInputError(message('conversation.busy'));
  }

  const session: AcpSession = {
    id,
    settings: requestedSettings,
    access,
    request: (method, extraParams) => rpc.request(method, { sessionId: id, ...extraParams }),
    takeSteering: () => sessions.get(id)?.takeSteering() ?? [],
  };
  const initialInstructions = quirks.instructsInPrompt ? buildInstructions(settings, access) : undefined;
  const conversation = createConversation(connection, session, initialInstructions);
  try {
    const state = newSession ?? (await resumeSession(connection, session, params));
    await configureSession(connection, session, settings, state);
    await quirks.afterOpen?.(session, state);
    return conversation;
  } catch (error) {
    // Closing is expected to fail after a failed resume, so the agent is retired only for a new session.
    conversation.close().catch(() => newSession && context.retire());
    throw error;
  }
}

function buildInstructions({ systemPrompt }: ConversationSettings, { briefing }: Access): string | undefined {
  return [briefing, systemPrompt].filter(Boolean).join('\n\n') || undefined;
}

function toSessionParams(connection: AcpConnection, settings: ConversationSettings, access: Access): object {
  const { capabilities, context, quirks } = connection;
  const { cwd, systemPrompt } = settings;
  const supportsSystemPrompt = capabilities.sessionCapabilities?.systemPrompt && !quirks.instructsInPrompt;
  const text = supportsSystemPrompt ? buildInstructions(settings, access) : undefined;
  const servers = Object.entries(settings.mcpServers);
  if (systemPrompt && !supportsSystemPrompt && !quirks.instructsInPrompt)
    throw createUnsupportedError(context.provider, 'systemPrompt');
  const [httpServerName] = servers.find(([, server]) => 'url' in server) ?? [];
  if (httpServerName && !capabilities.mcpCapabilities?.http)
    throw createUnsupportedError(context.provider, `mcpServers.${httpServerName}.url`);
  return {
    cwd,
    mcpServers: servers.map(([name, server]) => toMcpServer(name, server, cwd, context.env.PATH)),
    systemPrompt: text && { mode: 'append', content: [{ type: 'text', text }] },
  };
}

function toMcpServer(name: string, server: McpServer, cwd: string, searchPath: string | undefined): object {
  const toNameValuePairs = (record = {}) => Object.entries(record).map(([name, value]) => ({ name, value }));
  if ('url' in server) return { type: 'http', name, url: server.url, headers: toNameValuePairs(server.headers) };
  // ACP requires an absolute path.
  const requestedCommand = server.command.includes(sep) ? resolve(cwd, server.command) : server.command;
  const command = findBinary(requestedCommand, server.env?.PATH ?? searchPath)?.path;
  if (!command) throw createInputError(message('acp.noServerCommand', { server: name, command: requestedCommand }));
  return { name, command, args: server.args ?? [], env: toNameValuePairs(server.env) };
}

async function resumeSession(connection: AcpConnection, session: AcpSession, params: object) {
  const { capabilities, context, quirks, rpc } = connection;
  // `session/load` replays the whole history, so `session/resume` is preferred.
  const method = capabilities.sessionCapabilities?.resume ? 'resume' : capabilities.loadSession && 'load';
  if (!method) throw createUnsupportedError(context.provider, 'resume');
  try {
    if (quirks.resumesAnything && capabilities.sessionCapabilities?.list && !(await isSessionListed(rpc, session))) {
      throw reportedError('resume_failed', context.provider, `session/list: ${session.id}`);
    }
    return readWire(sessionStateSchema, (await session.request(`session/${method}`, params)) ?? {});
  } catch (error) {
    if (!(error instanceof RpcError) || error.code === AUTH_REQUIRED || !session.settings.resume) throw error;
    throw reportedError('resume_failed', context.provider, formatRpcError(error));
  }
}

async function isSessionListed(rpc: JsonRpc, session: AcpSession, cursor?: string): Promise<boolean> {
  const page = readWire(sessionListSchema, await rpc.request('session/list', { cwd: session.settings.cwd, cursor }));
  if (page.sessions.some(({ sessionId }) => sessionId === session.id)) return true;
  return page.nextCursor ? isSessionListed(rpc, session, page.nextCursor) : false;
}
