import { findBinary } from '@llmorch/process';
import { createInputError, getErrorMessage, LlmorchError, type Provider } from '@llmorch/protocol';
import { builtInAdapters, knownClis, loadFactory } from './adapters.ts';
import { expandVariables } from './expand-variables.ts';
import { message } from './messages.ts';
import type { Config, ProviderEntry } from './schema.ts';

/** Builds the providers in `names`, or else those in `config`, or else the only installed CLI. */
export async function chooseProviders(config: Config, names?: readonly string[]): Promise<Provider[]> {
  // Skip unselected entries, which may use unset variables. A third-party provider has no name until it is built.
  const canMatchNames = ({ name, adapter }: ProviderEntry) =>
    !names || names.includes(name ?? adapter) || (!name && !builtInAdapters.has(adapter));
  const { providers: configuredEntries = [] } = config;
  const entries = names || configuredEntries.length > 0 ? configuredEntries : [await detectInstalledCli(config)];
  const providers = await Promise.all(entries.filter(canMatchNames).map((entry) => buildProvider(entry, config)));
  if (!names) return providers;

  const providerPromises = [...new Set(names)].map(async (name) => {
    const matches = providers.filter((provider) => provider.name === name);
    if (matches.length > 0) return matches;
    if (knownClis.some(({ adapter }) => adapter === name)) return buildProvider({ adapter: name }, config);
    const validNames = new Set([...entries, ...knownClis].map((entry: ProviderEntry) => entry.name ?? entry.adapter));
    throw createInputError(message('config.unknownProvider', { name, names: [...validNames].join(', ') }));
  });
  return (await Promise.all(providerPromises)).flat();
}

export async function buildProvider({ adapter, ...entryOptions }: ProviderEntry, config: Config): Promise<Provider> {
  const { file } = config;
  const factory = await loadFactory(adapter, file);
  const { env, secrets } = expandVariables(entryOptions.env ?? {}, file);
  // `timeouts.total` is an orchestrator option, not a provider option.
  const { total: _total, ...timeouts } = config.timeouts ?? {};
  const options = {
    ...entryOptions,
    ...(entryOptions.env && { env, secrets: [...(entryOptions.secrets ?? []), ...secrets] }),
    allowedBinaries: [...(config.allowedBinaries ?? []), ...(entryOptions.allowedBinaries ?? [])],
    timeouts: { ...timeouts, ...entryOptions.timeouts },
  };
  try {
    return factory(options as never);
  } catch (cause) {
    throw createInputError(
      cause instanceof LlmorchError
        ? message('input.invalid', { subject: file, problem: cause.wording })
        : message('config.brokenAdapter', { file, adapter, detail: getErrorMessage(cause) }),
    );
  }
}

/** Returns the only CLI on PATH. Among several, ignores those whose adapter package is not installed. */
async function detectInstalledCli({ file }: Config): Promise<ProviderEntry> {
  const adapters = knownClis.filter(({ command }) => findBinary(command, process.env.PATH)).map((cli) => cli.adapter);
  if (adapters[0] === undefined) {
    const commands = knownClis.map(({ command }) => command).join(', ');
    throw new LlmorchError('not_installed', message('config.noAgent', { commands, file }));
  }
  const outcomes = await Promise.allSettled(adapters.map((adapter) => loadFactory(adapter, file)));
  const installedAdapters = adapters.filter((_, index) => Object(outcomes[index]).reason?.code !== 'not_installed');
  // If no package is installed, building the first provider throws the error that names its package.
  const [first = adapters[0], second] = installedAdapters;
  if (second)
    throw createInputError(message('config.severalAgents', { found: installedAdapters.join(', '), first, file }));
  return { adapter: first };
}
