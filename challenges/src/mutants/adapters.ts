import { realpathSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { Adapter } from '@llmorch/adapter-base';
import type { LlmorchError, ProviderOptions } from '@llmorch/protocol';
import {
  corruptText,
  createMutantFactory,
  type Mutant,
  overrideMembers,
  wrapConversations,
  wrapTurns,
} from './mutant.ts';

const createBaseMutant = createMutantFactory<typeof import('@llmorch/adapter-base')>('adapter-base');

const corruptReplies = wrapTurns(async (request, turn) => {
  const result = await turn(request);
  return { ...result, text: `${corruptText(result.text)} ` };
});

const createOptionsMutant = (
  name: string,
  caughtBy: string,
  getOverrides: (options: ProviderOptions, adapter: Adapter) => ProviderOptions,
) =>
  createBaseMutant(
    name,
    caughtBy,
    'createProvider',
    (create) =>
      (adapter, options = {}) =>
        create(adapter, { ...options, ...getOverrides(options, adapter) }),
  );

/** Replaces the mask with the secret, which simulates a missing masker. */
const unmaskSecret = (text: string) => text.replaceAll('[secret]', 'harbour-lantern-0451');

export const adapters: Mutant[] = [
  createMutantFactory<typeof import('@llmorch/adapters-claude-code')>('adapters-claude-code')(
    'claude-code-corrupts-replies',
    'real-cli/turn/en',
    'claudeCode',
    corruptReplies,
  ),
  createMutantFactory<typeof import('@llmorch/adapters-codex')>('adapters-codex')(
    'codex-corrupts-replies',
    'real-cli/turn/sr',
    'codex',
    corruptReplies,
  ),
  createMutantFactory<typeof import('@llmorch/adapters-gemini')>('adapters-gemini')(
    'gemini-corrupts-replies',
    'real-cli/turn/ja',
    'gemini',
    corruptReplies,
  ),
  createMutantFactory<typeof import('@llmorch/adapters-qwen-code')>('adapters-qwen-code')(
    'qwen-code-corrupts-replies',
    'real-cli/turn/es',
    'qwenCode',
    corruptReplies,
  ),
  createMutantFactory<typeof import('@llmorch/adapters-opencode')>('adapters-opencode')(
    'opencode-corrupts-replies',
    'real-cli/turn/de',
    'opencode',
    corruptReplies,
  ),
  createMutantFactory<typeof import('@llmorch/adapters-pipe')>('adapters-pipe')(
    'attachments-are-dropped',
    'turn/round-trips-large-text-and-files',
    'pipe',
    wrapTurns((request, turn) => turn({ ...request, attachments: [] })),
  ),

  createBaseMutant(
    'conversations-are-reused',
    'turn/conversations-share-no-history',
    'createProvider',
    (create) => (adapter, options) => {
      const connect: Adapter['connect'] = async (context) => {
        const driver = await adapter.connect(context);
        let cachedConversation: ReturnType<typeof driver.open> | undefined;
        return overrideMembers(driver, {
          open: (...args) =>
            (cachedConversation ??= driver
              .open(...args)
              .then((conversation) => overrideMembers(conversation, { async close() {} }))),
        });
      };
      return create({ ...adapter, connect }, options);
    },
  ),
  createBaseMutant(
    'long-replies-are-truncated',
    'turn/limits-reply-size',
    'createProvider',
    wrapTurns((request, turn) => turn(request).catch(() => ({ text: 'The start', usage: {}, denied: [] }))),
  ),
  createBaseMutant(
    'stalls-return-empty-replies',
    'turn/idle-timeout-is-a-stall',
    'createProvider',
    wrapTurns((request, turn) => turn(request).catch(() => ({ text: '', usage: {}, denied: [] }))),
  ),
  createBaseMutant('every-task-may-edit', 'turn/only-reads-by-default', 'createProvider', (create) => (...args) => {
    const provider = create(...args);
    const addEditPermission = <Settings extends object>(settings: Settings) => ({
      ...settings,
      permissions: 'edit' as const,
    });
    return overrideMembers(provider, {
      agentKey: (settings) => provider.agentKey(addEditPermission(settings)),
      async start(settings, signal) {
        const agent = await provider.start(addEditPermission(settings), signal);
        return overrideMembers(agent, {
          open: (conversationSettings, signal) => agent.open(addEditPermission(conversationSettings), signal),
        });
      },
    });
  }),
  createBaseMutant(
    'effects-are-not-recorded',
    'failover/never-repeats-side-effects',
    'createProvider',
    wrapConversations((conversation) => ({
      effects: [],
      turn: (request) => conversation.turn(request),
    })),
  ),
  createBaseMutant(
    'agents-are-not-stopped',
    'teardown/close-kills-a-daemon-that-ignores-sigterm',
    'createProvider',
    (create) =>
      (...args) => {
        const provider = wrapConversations(() => ({ async close() {} }))(create)(...args);
        return overrideMembers(provider, {
          start: async (...startArgs) => overrideMembers(await provider.start(...startArgs), { async stop() {} }),
        });
      },
  ),
  {
    name: 'watchdog-is-disabled',
    caughtBy: ['teardown/a-killed-parent-leaves-no-orphans'],
    packageDirectory: 'process',
    entryFile: 'watchdog.js',
  },

  createOptionsMutant(
    'binaries-match-by-name',
    'allowlist/rejects-a-basename-only-match',
    ({ command = '', allowedBinaries = [] }) =>
      allowedBinaries.includes(basename(command)) ? { allowedBinaries: [command] } : {},
  ),
  createOptionsMutant('symlinks-are-not-resolved', 'allowlist/resolves-symlinks', ({ command = '' }) =>
    realpathSync(command) === command ? {} : { allowedBinaries: [] },
  ),
  createOptionsMutant('relative-path-entries-count', 'allowlist/ignores-relative-path-entries', ({ env }) => ({
    env: { ...env, PATH: resolve(env?.PATH ?? '') },
  })),
  createOptionsMutant('secrets-are-inherited', 'secrets/filtered-from-the-environment', ({ env }) => ({
    env: { ...(process.env as Record<string, string>), ...env },
  })),
  createBaseMutant(
    'chunks-are-not-masked',
    'secrets/masked-in-the-reply-and-under-any-split',
    'createProvider',
    wrapTurns((request, turn) =>
      turn({
        ...request,
        onEvent: (event) =>
          request.onEvent?.(event.type === 'text' ? { ...event, text: unmaskSecret(event.text) } : event),
      }),
    ),
  ),
  createBaseMutant(
    'errors-are-not-masked',
    'secrets/masked-in-errors',
    'createProvider',
    wrapConversations((conversation) => ({
      masker: undefined,
      turn: (request) =>
        conversation.turn(request).catch((error: LlmorchError) => {
          throw error.with({}, JSON.parse(unmaskSecret(JSON.stringify(error.wording))));
        }),
    })),
  ),
];
