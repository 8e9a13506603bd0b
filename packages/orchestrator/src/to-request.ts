import type { LeaseRequest } from '@llmorch/pool';
import { createInputError, type ProviderInfo, type RunOptions, toTimeouts } from '@llmorch/protocol';
import type { OrchestratorContext } from './context.ts';
import { resolveDirectory, resolvePath } from './files.ts';
import { message } from './messages.ts';

const NO_COMMANDS = Object.freeze([]);
const NO_SERVERS = Object.freeze({});

/** Converts validated options to a `LeaseRequest`. A provider prefix in `model` or `resume` pins the task to it. */
export function toRequest(options: RunOptions, context: OrchestratorContext): LeaseRequest {
  const names = context.providers.map(({ name }) => name);
  let { providers } = options;

  function stripProviderPrefix(option: 'model' | 'resume'): string | undefined {
    const value = options[option];
    const provider = names.find((name) => value?.startsWith(`${name}:`));
    if (!provider) return undefined;
    if (providers && !providers.includes(provider)) {
      throw createInputError(message('task.pinned', { option, provider }));
    }
    // Keep unknown provider names, so that the pool rejects them.
    providers = [provider, ...(providers ?? []).filter((name) => !names.includes(name))];
    return value?.slice(provider.length + 1);
  }

  const resume = stripProviderPrefix('resume');
  if (options.resume && !resume)
    throw createInputError(message('task.badResume', { resume: options.resume, providers: names.join(', ') }));
  const unprefixedModel = stripProviderPrefix('model');
  if (unprefixedModel === '') throw createInputError(message('task.emptyModel', { model: `${options.model}` }));

  const { total: _total, ...timeouts } = toTimeouts(options.timeouts);
  const cwd = resolveDirectory(options.cwd);
  const request: LeaseRequest = {
    providers,
    inOrder: options.escalate,
    prefer: options.prefer,
    needs: resume ? { ...options.needs, resume: true } : options.needs,
    settings: {
      cwd,
      permissions: options.permissions ?? 'read',
      allowCommands: options.allowCommands ?? NO_COMMANDS,
      mcpServers: options.mcpServers ?? NO_SERVERS,
      trustProject: options.trustProject ?? false,
      timeouts: options.timeouts ? { ...context.timeouts, ...timeouts } : context.timeouts,
      onPermission: options.onPermission,
      model: unprefixedModel ?? options.model,
      resume,
      systemPrompt: options.systemPrompt,
      allowNetwork: options.allowNetwork,
      allowRead: options.allowRead?.map((path) => resolvePath(path, cwd, 'allowRead')),
      allowWrite: options.allowWrite?.map((path) => resolvePath(path, cwd, 'allowWrite')),
      sandbox: options.sandbox,
      passEnv: options.passEnv && Object.fromEntries(options.passEnv.map(readEnvironmentEntry)),
      effort: options.effort,
      resumable: options.resumable,
    },
  };
  if (options.model && !unprefixedModel) validateUnprefixedModel(options.model, context.pool.match(request));
  return request;
}

function readEnvironmentEntry(variable: string): [string, string] {
  const value = process.env[variable];
  if (value === undefined) throw createInputError(message('task.noVariable', { variable }));
  return [variable, value];
}

function validateUnprefixedModel(model: string, candidates: readonly ProviderInfo[]): void {
  if (new Set(candidates.map(({ adapter }) => adapter)).size === 1) return;
  const names = candidates.map(({ name }) => name);
  const example = `${names[0]}:${model}`;
  throw createInputError(message('task.bareModel', { model, example, providers: names.join(', ') }));
}
