import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Adapter, createProvider } from '@llmorch/adapter-base';
import {
  connectAcp,
  forgets,
  lateTextSchema,
  listHiddenInstructions,
  requiresDedicatedProcess,
  resolveAgentHome,
} from '@llmorch/adapters-acp';
import { type Provider, providerOptionsSchema } from '@llmorch/protocol';
import { parseInput } from '@llmorch/runtime';
import type * as z from 'zod';
import { INSTRUCTION_FILES, JUNIE_HOME, prepareLaunch } from './launch.ts';
import { API_KEY_VARIABLE, createJunieQuirks } from './quirks.ts';

const VENDOR_KEY_VARIABLES = ['ANTHROPIC', 'OPENAI', 'GOOGLE', 'GROK', 'OPENROUTER'].map(
  (vendor) => `JUNIE_${vendor}_API_KEY`,
);

const optionsSchema = providerOptionsSchema.extend({
  /** Idle time in milliseconds before a turn ends, because Junie may send text after its response. Default: 2500. */
  lateTextMs: lateTextSchema,
});

export type JunieOptions = z.input<typeof optionsSchema>;

/** Creates a provider for JetBrains' Junie CLI. */
export function junie(options: JunieOptions = {}): Provider {
  const { lateTextMs = 2500, ...providerOptions } = parseInput(optionsSchema, options, 'junie');
  const adapter: Adapter = {
    name: 'junie',
    command: 'junie',
    install: 'npm install -g @jetbrains/junie',
    capabilities: { vision: true, streaming: true, tools: true, resume: true, cost: false },
    timeouts: { start: 90_000 },
    confines: 'process',
    credentials: (env) => ({
      keys: [API_KEY_VARIABLE],
      others: VENDOR_KEY_VARIABLES,
      hasLogin: existsSync(join(resolveAgentHome(JUNIE_HOME, env), 'secure_credentials.json')),
    }),
    instructionFiles: INSTRUCTION_FILES,
    key(settings) {
      const { cwd, model, trustProject } = settings;
      const hiddenPaths = listHiddenInstructions(settings, INSTRUCTION_FILES, providerOptions.env);
      return [cwd, model, trustProject, forgets(settings), hiddenPaths];
    },
    // Junie cannot close a session.
    spends: requiresDedicatedProcess,
    launch: prepareLaunch,
    connect: (context) => connectAcp(context, { ...createJunieQuirks(context.provider), lateTextMs }),
  };
  return createProvider(adapter, providerOptions);
}
