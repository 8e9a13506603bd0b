import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Agent, ConversationSettings, Provider } from '@llmorch/protocol';
import { createSettings, type Files, writeFiles } from '@llmorch/testkit';
import { onTestFinished } from 'vitest';
import { type Adapter, type AgentContext, createProvider, type DriverConversation } from '../src/index.ts';

const command = fileURLToPath(new URL('cli.mjs', import.meta.url));

export function createTestDirectory(files: Files = {}): string {
  const path = mkdtempSync(join(tmpdir(), 'base-'));
  writeFiles(path, files);
  return path;
}

export interface AdapterOverrides extends Partial<Adapter> {
  readonly env?: Record<string, string>;
  onConnect?(context: AgentContext): void;
  conversation?(context: AgentContext, ...openArgs: Parameters<OpenConversation>): Partial<DriverConversation>;
}

type OpenConversation = Awaited<ReturnType<Adapter['connect']>>['open'];

/** Creates a provider for the mock CLI, with `overrides` applied to its adapter. */
export function createTestProvider({ env, onConnect, conversation, ...overrides }: AdapterOverrides = {}): Provider {
  const adapter: Adapter = {
    name: 'cli',
    command,
    capabilities: { vision: false, streaming: true, tools: true, resume: false, cost: false },
    launch: () => ({ args: [] }),
    async connect(context) {
      const { version } = await context.channel.receive();
      onConnect?.(context);
      return {
        version: typeof version === 'string' ? version : undefined,
        ping: async () => {},
        open: async (...openArgs) => ({
          id: undefined,
          turn: async ({ text }) => ({ text }),
          close: async () => {},
          ...conversation?.(context, ...openArgs),
        }),
      };
    },
    ...overrides,
  };
  return createProvider(adapter, { env });
}

export async function startTestAgent(provider: Provider, settings: Partial<ConversationSettings> = {}) {
  const fullSettings = { ...createSettings(settings.cwd ?? createTestDirectory()), ...settings };
  const agent: Agent = await provider.start(fullSettings);
  onTestFinished(() => agent.stop());
  return { agent, open: (overrides?: Partial<ConversationSettings>) => agent.open({ ...fullSettings, ...overrides }) };
}
