import { randomUUID } from 'node:crypto';
import { parseCommandPrefix } from '@llmorch/permissions';
import {
  basicSettings,
  createInputError,
  defaultTimeouts,
  findSecrets,
  type LlmorchError,
  type Provider,
  type ProviderOptions,
  providerOptionsSchema,
  toTimeouts,
} from '@llmorch/protocol';
import { createEnvironmentMasker, parseInput } from '@llmorch/runtime';
import type { Adapter } from './adapter.ts';
import { applyDefaultModel, startAgent } from './agent.ts';
import { diagnoseProvider } from './diagnose.ts';
import type { ProviderSetup } from './installation.ts';
import { message } from './messages.ts';
import { getProcessKey, needsSandbox } from './permissions/sandboxing.ts';
import { toProviderError } from './to-provider-error.ts';
import { getToolsKey } from './tools/host-tools.ts';

const SANDBOX_SETTINGS = ['allowNetwork', 'allowRead', 'allowWrite', 'passEnv'] as const;
const DEFAULT_MAX_CONCURRENT = 4;

/** Validates `rawOptions` and creates a provider from `adapter`. Does not resolve or spawn the executable. */
export function createProvider(adapter: Adapter, rawOptions: ProviderOptions = {}): Provider {
  const options = parseInput(providerOptionsSchema, rawOptions, adapter.name);
  const { name: provider = adapter.name, command = adapter.command, metadata = {} } = options;
  if (command === undefined) {
    const problem = message('input.field', { field: 'command', problem: message('input.missing') });
    throw createInputError(message('input.invalid', { subject: adapter.name, problem }));
  }
  const timeouts = { ...defaultTimeouts, ...adapter.timeouts, ...toTimeouts(options.timeouts) };
  const setup: ProviderSetup = { adapter, options, provider, command, timeouts };
  const { conversationsPerAgent = 1 } = adapter;
  const capabilities = {
    ...adapter.capabilities,
    contextSize: metadata.contextSize ?? adapter.capabilities.contextSize,
  };

  function toError(thrown: unknown): LlmorchError {
    const secrets = [...findSecrets(options.env ?? {}), ...(options.secrets ?? [])];
    return toProviderError(thrown, provider, createEnvironmentMasker(secrets));
  }

  return {
    name: provider,
    adapter: adapter.name,
    capabilities,
    metadata,
    maxConcurrent: options.maxConcurrent ?? DEFAULT_MAX_CONCURRENT,
    conversationsPerAgent,
    recycle: adapter.recycle,
    timeouts,
    confines: adapter.confines,
    sandboxSearch: adapter.confines && { searchPath: options.env?.PATH, codex: options.command },
    honours: [
      ...(adapter.honours ?? basicSettings),
      ...(adapter.confines ? SANDBOX_SETTINGS : []),
      ...(adapter.servesTools ? (['tools'] as const) : []),
    ],
    objection(settings) {
      const entry = settings.allowCommands.find((candidate) => !parseCommandPrefix(candidate));
      if (entry !== undefined) return message('agent.notOneCommand', { entry });
      if (capabilities.tools && !adapter.confines && needsSandbox(settings)) {
        return message('agent.needsSandbox', { reason: message('agent.confinesNothing', { provider }) });
      }
      if (settings.resume !== undefined && !capabilities.resume) {
        return message('agent.unsupported', { provider, option: 'resume' });
      }
      return adapter.objection?.(applyDefaultModel(setup, settings), provider);
    },
    agentKey(requestedSettings) {
      const settings = applyDefaultModel(setup, requestedSettings);
      // A unique key keeps other tasks off the starting process. A single-conversation process can be a warm one.
      if (conversationsPerAgent > 1 && adapter.spends?.(settings)) return randomUUID();
      return JSON.stringify([
        adapter.key?.(settings),
        adapter.confines === 'process' && getProcessKey(settings),
        adapter.servesTools === 'per-process' && getToolsKey(settings),
      ]);
    },
    start: (settings, signal) => startAgent(setup, settings, signal).catch((thrown) => Promise.reject(toError(thrown))),
    diagnose: (signal) => diagnoseProvider(setup, toError, signal),
  };
}
