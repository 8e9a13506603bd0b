import { once } from 'node:events';
import { mkdtempSync, realpathSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Agent, ConversationSettings, ProviderOptions, TurnEvent } from '@llmorch/protocol';
import { type CliSetup, type Files, writeFiles } from '@llmorch/testkit';
import { onTestFinished } from 'vitest';
import { claudeCode } from '../src/index.ts';

export function createProject(files: Files = {}): string {
  const path = realpathSync(mkdtempSync(join(tmpdir(), 'project-')));
  writeFiles(path, files);
  return path;
}

export function createTaskSettings(overrides: Partial<ConversationSettings> = {}): ConversationSettings {
  const { cwd = createProject() } = overrides;
  return {
    cwd,
    permissions: 'read',
    allowCommands: [],
    mcpServers: {},
    trustProject: false,
    timeouts: {},
    ...overrides,
  };
}

/** Starts an agent, and stops it when the test finishes. */
export async function startAgent(
  cli: Pick<CliSetup, 'options'>,
  initialSettings = createTaskSettings(),
  options: ProviderOptions = {},
): Promise<Agent> {
  const agent = await claudeCode({ ...cli.options, ...options }).start(initialSettings);
  onTestFinished(() => agent.stop());
  return agent;
}

/** Runs `prompt` as the only turn of a new conversation. */
export async function runTask(agent: Agent, prompt: string, task = createTaskSettings()) {
  const conversation = await agent.open(task);
  const events: TurnEvent[] = [];
  try {
    const result = await conversation.turn({ prompt, schema: task.schema, onEvent: (event) => events.push(event) });
    return { ...result, events, id: conversation.id };
  } finally {
    await conversation.close();
  }
}

export function getStreamedText(events: readonly TurnEvent[]): string {
  return events.reduce((text, event) => {
    if (event.type === 'discard') return text.slice(0, -event.length);
    return event.type === 'text' ? text + event.text : text;
  }, '');
}

/** Starts a loopback HTTP server and returns its URL. The server is closed when the test finishes. */
export async function startHttpServer(listener: RequestListener): Promise<string> {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
