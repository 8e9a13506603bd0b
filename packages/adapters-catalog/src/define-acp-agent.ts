import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Launch, LaunchContext } from '@llmorch/adapter-base';
import { basicSettings, createProvider, listProjectDirectories } from '@llmorch/adapter-base';
import {
  connectAcp,
  createPrivateHome,
  forgets,
  listHiddenInstructions,
  requiresDedicatedProcess,
} from '@llmorch/adapters-acp';
import type { ConversationSettings, Environment, Provider, ProviderOptions } from '@llmorch/protocol';
import { LlmorchError } from '@llmorch/protocol';
import { rejectUnknownKeys } from '@llmorch/runtime';
import type { AcpAgentDefinition } from './definition.ts';
import { message } from './messages.ts';
import { toQuirks } from './to-quirks.ts';

const DEFINITION_KEYS: Record<keyof AcpAgentDefinition, true> = {
  name: true,
  command: true,
  args: true,
  npmPackage: true,
  versions: true,
  login: true,
  keys: true,
  env: true,
  home: true,
  instructionFiles: true,
  projectCode: true,
  tools: true,
  takesMcpServers: true,
  sumsUsage: true,
  failures: true,
  watchTurn: true,
  quirks: true,
};

/** Returns a provider factory for an ACP agent whose whole process is sandboxed. */
export function defineAcpAgent(definition: AcpAgentDefinition): (options?: ProviderOptions) => Provider {
  rejectUnknownKeys(definition, DEFINITION_KEYS, 'defineAcpAgent');
  const { name, command, npmPackage, versions, keys, instructionFiles, takesMcpServers } = definition;
  return (options) =>
    createProvider(
      {
        name,
        command,
        install: `npm install -g ${npmPackage}`,
        versions: { ...versions, upgrade: `npm install -g ${npmPackage}@latest` },
        capabilities: { vision: true, streaming: true, tools: true, resume: true, cost: false },
        honours: basicSettings.filter((setting) => takesMcpServers || setting !== 'mcpServers'),
        confines: 'process',
        servesTools: takesMcpServers ? 'per-conversation' : undefined,
        instructionFiles,
        // Some agents extract their files on the first start.
        timeouts: { start: 60_000 },
        credentials: () => ({ keys: [], others: keys, hasLogin: false }),
        key: (settings) => [
          settings.cwd,
          settings.model,
          settings.trustProject,
          settings.sandbox === false,
          forgets(settings),
          listHiddenPaths(definition, settings, options?.env),
          // Some agents read a directory's instruction files only once per process.
          findProjectFiles(settings, instructionFiles).map((path) => [path, statSync(path).ctimeMs]),
        ],
        spends: requiresDedicatedProcess,
        launch: (context) => prepareLaunch(definition, context),
        connect: (context) => connectAcp(context, toQuirks(definition, context)),
      },
      options,
    );
}

function findProjectFiles({ cwd }: ConversationSettings, names: readonly string[]): string[] {
  return listProjectDirectories(cwd)
    .flatMap((directory) => names.map((name) => join(directory, name)))
    .filter((path) => existsSync(path));
}

function listHiddenPaths(definition: AcpAgentDefinition, settings: ConversationSettings, env?: Environment): string[] {
  const codePaths = settings.trustProject ? [] : findProjectFiles(settings, definition.projectCode ?? []);
  return [...codePaths, ...listHiddenInstructions(settings, definition.instructionFiles, env)];
}

function prepareLaunch(definition: AcpAgentDefinition, context: LaunchContext): Launch {
  const { provider, settings, env, confined } = context;
  // These agents search and read some files without a permission request, so only the sandbox protects secrets.
  if (!confined && settings.permissions !== 'full' && settings.sandbox !== false) {
    throw new LlmorchError('not_allowed', message('catalog.needsSandbox', { provider }));
  }
  const hidden = listHiddenPaths(definition, settings, env);
  const home = definition.home && createPrivateHome(definition.home, context);
  return {
    args: definition.args,
    env: { ...definition.env?.(context), ...home?.env },
    hidden,
    writable: home?.writable,
  };
}
