import { resolve } from 'node:path';
import { type Adapter, basicSettings, createProvider } from '@llmorch/adapter-base';
import { nonEmptyStringSchema, type Provider, providerOptionsSchema } from '@llmorch/protocol';
import { parseInput } from '@llmorch/runtime';
import * as z from 'zod';
import { connectAcp } from './connect.ts';

const MAX_SHARED_SESSIONS = 16;

/** For an agent that sends text after its response: the idle time in milliseconds after which a turn ends. */
export const lateTextSchema = z.int().min(0).max(60_000).optional();

const optionsSchema = providerOptionsSchema.required({ command: true }).extend({
  /** Set if the agent isolates its sessions, so that one process can run concurrent tasks in any directories. */
  shared: z.boolean().optional(),
  /** The agent's capabilities, used for routing. Otherwise a missing one is detected only after the agent starts. */
  capabilities: z.strictObject({ vision: z.boolean(), resume: z.boolean(), cost: z.boolean() }).partial().optional(),
  lateTextMs: lateTextSchema,
  /** Paths that the agent must write below `full`, besides the dot-directories in the home directory. */
  writable: z.array(nonEmptyStringSchema).default([]),
});

export type AcpOptions = z.input<typeof optionsSchema>;

/** Creates a provider for any executable that implements the Agent Client Protocol on stdin and stdout. */
export function acp(options: AcpOptions): Provider {
  const { shared, capabilities, lateTextMs, writable, ...providerOptions } = parseInput(optionsSchema, options, 'acp');
  const { vision = true, resume = true, cost = false } = capabilities ?? {};
  const adapter: Adapter = {
    name: 'acp',
    capabilities: { streaming: true, tools: true, vision, resume, cost },
    honours: [...basicSettings, 'effort'],
    confines: 'process',
    servesTools: 'per-conversation',
    conversationsPerAgent: shared ? MAX_SHARED_SESSIONS : 1,
    // Some agents cache permission grants per directory, and use the last selected model as the default.
    key: ({ cwd, permissions, model }) => (shared ? undefined : [cwd, permissions, model]),
    // Few agents stop a session's MCP servers, and some expose them to later sessions.
    spends: ({ mcpServers }) => Object.keys(mcpServers).length > 0,
    launch: () => ({ args: [], writable: writable.map((path) => resolve(path)) }),
    connect: (context) => connectAcp(context, { opensInTurn: true, resumesAnything: true, lateTextMs }),
  };
  return createProvider(adapter, providerOptions);
}
