import { pathToFileURL } from 'node:url';
import { createInputError, getErrorMessage, LlmorchError, type Provider } from '@llmorch/protocol';
import { message } from './messages.ts';

/** `options` comes from the config file. The factory validates it. */
type ProviderFactory = (options: never) => Provider;

interface BuiltInAdapter {
  /** The executable name to search for on PATH. Undefined for generic adapters. */
  readonly command?: string;
  load(): Promise<ProviderFactory>;
}

/** Each package is an optional peer dependency. */
export const builtInAdapters = new Map<string, BuiltInAdapter>([
  ['claude-code', { command: 'claude', load: async () => (await import('@llmorch/adapters-claude-code')).claudeCode }],
  ['codex', { command: 'codex', load: async () => (await import('@llmorch/adapters-codex')).codex }],
  ['gemini', { command: 'gemini', load: async () => (await import('@llmorch/adapters-gemini')).gemini }],
  ['qwen-code', { command: 'qwen', load: async () => (await import('@llmorch/adapters-qwen-code')).qwenCode }],
  ['opencode', { command: 'opencode', load: async () => (await import('@llmorch/adapters-opencode')).opencode }],
  ['junie', { command: 'junie', load: async () => (await import('@llmorch/adapters-junie')).junie }],
  ['copilot', { command: 'copilot', load: async () => (await import('@llmorch/adapters-catalog')).copilot }],
  ['kilo', { command: 'kilo', load: async () => (await import('@llmorch/adapters-catalog')).kilo }],
  ['kimi-code', { command: 'kimi', load: async () => (await import('@llmorch/adapters-catalog')).kimiCode }],
  ['acp', { load: async () => (await import('@llmorch/adapters-acp')).acp }],
  ['pipe', { load: async () => (await import('@llmorch/adapters-pipe')).pipe }],
]);

/** The adapters that require no configuration, only their executable on PATH. */
export const knownClis = [...builtInAdapters].flatMap(([adapter, { command }]) =>
  command ? { adapter, command } : [],
);

/** Loads a built-in adapter's factory, or the default export of a package resolved from `file` or from llmorch. */
export async function loadFactory(adapter: string, file: string): Promise<ProviderFactory> {
  const describeLoadError = (cause: unknown) =>
    message('config.brokenAdapter', { file, adapter, detail: getErrorMessage(cause) });
  const builtIn = builtInAdapters.get(adapter);
  if (builtIn) {
    return builtIn.load().catch((cause) => {
      if (cause?.code !== 'ERR_MODULE_NOT_FOUND') throw cause;
      // The message of `cause` names the missing package.
      throw new LlmorchError('not_installed', describeLoadError(cause), { cause });
    });
  }

  const { moduleResolve } = await import('import-meta-resolve');
  const [url] = [pathToFileURL(file), new URL(import.meta.url)].flatMap((parentUrl) => {
    try {
      return moduleResolve(adapter, parentUrl);
    } catch {
      return [];
    }
  });
  if (url?.protocol !== 'file:') {
    const adapters = [...builtInAdapters.keys()].join(', ');
    throw createInputError(message('config.unknownAdapter', { file, adapter, adapters }));
  }
  const { default: factory }: { default?: unknown } = await import(url.href).catch((cause) => {
    throw createInputError(describeLoadError(cause));
  });
  if (typeof factory !== 'function') throw createInputError(message('config.noFactory', { file, adapter }));
  return factory as ProviderFactory;
}
