import { basicSettings, createProvider } from '@llmorch/adapter-base';
import { connectAcp, forgets } from '@llmorch/adapters-acp';
import type { Provider, ProviderOptions } from '@llmorch/protocol';
import { parseInput } from '@llmorch/runtime';
import { getConfiguredSecrets, getCredentials } from './credentials.ts';
import { createFirstStartLock } from './first-start.ts';
import { type Fork, forkSchema, getVariableName } from './fork.ts';
import { prepareLaunch } from './launch.ts';
import { createQuirks } from './quirks.ts';
import { INSTRUCTION_FILES } from './system-prompt.ts';
import { getVendor, readUserConfig } from './user-config.ts';

export const OPENCODE: Fork = {
  name: 'opencode',
  npmPackage: 'opencode-ai',
  pluginPackage: '@opencode-ai/plugin',
  versions: { oldest: '1.18.8', newestTested: '1.19.6' },
};

/** Creates a provider for the OpenCode CLI. */
export function opencode(options: ProviderOptions = {}): Provider {
  return opencodeFork(OPENCODE, options);
}

/** Creates a provider for a fork of OpenCode. Run the conformance suite against the fork before relying on it. */
export function opencodeFork(fork: Fork, options: ProviderOptions = {}): Provider {
  const { name, npmPackage, versions } = parseInput(forkSchema, fork, 'opencodeFork');
  const firstStartLock = createFirstStartLock();
  return createProvider(
    {
      name,
      command: name,
      install: `npm install -g ${npmPackage}`,
      versions: { ...versions, upgrade: `npm install -g ${npmPackage}@latest` },
      capabilities: { vision: true, streaming: true, tools: true, resume: true, steer: true, cost: true },
      honours: [...basicSettings, 'effort'],
      confines: 'commands',
      servesTools: 'per-process',
      instructionFiles: INSTRUCTION_FILES,
      conversationsPerAgent: 16,
      recycle: { aboveBytes: 1.5 * 1024 ** 3 },
      // The first session loads the model catalogue of every vendor.
      timeouts: { start: 60_000 },
      nestingMarkers: ['OPENCODE', name.toUpperCase(), getVariableName(fork, 'PID'), getVariableName(fork, 'CLIENT')],
      credentials(env) {
        const user = readUserConfig(fork, env);
        return { ...getCredentials(user, options.model), secrets: getConfiguredSecrets(user, env) };
      },
      // MCP servers and project plugins live as long as the process, and are shared by all of its sessions.
      spends: ({ trustProject, mcpServers }) => trustProject || Object.keys(mcpServers).length > 0,
      key: (settings) => [getVendor(settings.model) === name, forgets(settings)],
      async launch(context) {
        const user = readUserConfig(fork, context.env);
        // The temp directory's path identifies the agent in both `launch` and `connect`.
        if (!forgets(context.settings)) await firstStartLock.acquire(user, context.scratch);
        return prepareLaunch(user, context, options.model);
      },
      connect: (context) =>
        connectAcp(context, createQuirks(fork, context)).finally(() => firstStartLock.release(context.scratch)),
    },
    options,
  );
}
