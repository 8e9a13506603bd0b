import { existsSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { type Adapter, createProvider } from '@llmorch/adapter-base';
import { LlmorchError, nonEmptyStringSchema, type Provider, providerOptionsSchema } from '@llmorch/protocol';
import { parseInput } from '@llmorch/runtime';
import { openMailbox } from '@llmorch/transport-file';
import * as z from 'zod';
import { AbilityTracker } from './ability-tracker.ts';
import { createArtifactStore } from './artifacts.ts';
import { createDriver } from './driver.ts';
import { message } from './messages.ts';
import { MAILBOX_VARIABLE } from './wire.ts';

const optionsSchema = providerOptionsSchema.extend({
  command: nonEmptyStringSchema,
  /** The task options that the executable supports. With `cwd`, one process serves any directory. */
  supports: z.array(z.enum(['cwd', 'model', 'systemPrompt', 'mcpServers', 'resume'])).optional(),
  /** A directory that stores artifacts permanently. Default: the user's cache directory, for seven days. */
  artifactsDir: nonEmptyStringSchema.optional(),
  /** Paths that the executable must write below `full` permissions, in addition to the home dot-directories. */
  writable: z.array(nonEmptyStringSchema).optional(),
});

export type PipeOptions = z.infer<typeof optionsSchema>;

/** Creates a provider from any executable that implements the pipe wire format. */
export function pipe(rawOptions: PipeOptions): Provider {
  const { supports = [], artifactsDir, writable = [], ...options } = parseInput(optionsSchema, rawOptions, 'pipe');
  const supportsCwd = supports.includes('cwd');
  const providerState = {
    abilities: new AbilityTracker(),
    saveArtifacts: createArtifactStore(artifactsDir),
    supportsResume: supports.includes('resume'),
  };

  const adapter: Adapter = {
    name: 'pipe',
    capabilities: { vision: true, streaming: true, tools: true, resume: providerState.supportsResume, cost: false },
    confines: 'process',
    takesAttachments: true,
    objection({ model, systemPrompt, mcpServers }, provider) {
      const requested = { model, systemPrompt, mcpServers: Object.keys(mcpServers)[0] };
      const names = ['model', 'systemPrompt', 'mcpServers'] as const;
      const option = names.find((name) => requested[name] !== undefined && !supports.includes(name));
      return option && message('pipe.undeclared', { provider, option });
    },
    key: ({ cwd }) => (supportsCwd ? undefined : cwd),
    async launch({ provider, settings, scratch }) {
      const cwd = supportsCwd ? process.cwd() : settings.cwd;
      const argument = options.args?.find((arg) => isRelativeFileInTaskDirectory(arg, cwd));
      if (argument) throw new LlmorchError('not_allowed', message('pipe.relativeArgument', { provider, argument }));
      // The mailbox directories must exist before the process starts.
      await openMailbox(scratch);
      return { args: [], cwd, env: { [MAILBOX_VARIABLE]: scratch }, writable: writable.map((path) => resolve(path)) };
    },
    connect: (context) => createDriver(context, providerState),
  };
  return createProvider(adapter, options);
}

/** `node agent.js`, started in a cloned repository, would run that repository's script. */
function isRelativeFileInTaskDirectory(argument: string, cwd: string): boolean {
  const path = join(cwd, argument);
  return !isAbsolute(argument) && cwd !== realpathSync('.') && existsSync(path) && statSync(path).isFile();
}
