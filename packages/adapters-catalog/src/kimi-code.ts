import { join } from 'node:path';
import { readSettings } from '@llmorch/adapter-base';
import { parse, stringify } from 'smol-toml';
import * as z from 'zod';
import { defineAcpAgent } from './define-acp-agent.ts';

const TOOL_KINDS = {
  Read: 'read',
  ReadMediaFile: 'read',
  Glob: 'search',
  Grep: 'search',
  Write: 'edit',
  Edit: 'edit',
  Bash: 'command',
  FetchURL: 'web',
  WebSearch: 'web',
  TodoList: 'think',
} as const;

const listSchema = z.union([z.array(z.unknown()), z.unknown().transform((item) => [item])]).default([]);
const rulesSchema = z.array(z.looseObject({ decision: z.string() })).default([]);
const configSchema = z.looseObject({
  permission: z.object({ rules: rulesSchema, deny: listSchema, ask: listSchema }).prefault({}),
  tools: z.looseObject({}).optional(),
});

/** Builds a config that requests permission for every call. By default, reads and repository writes skip that. */
function buildConfigToml(original: string): string {
  const { permission, tools, ...rest } = readSettings(join(original, 'config.toml'), configSchema, parse);
  // A permission request does not identify its rule, so the user's ask rules are converted to deny rules.
  const denyRules = permission.rules
    .filter(({ decision }) => decision !== 'allow')
    .map((rule) => ({ ...rule, decision: 'deny' }));
  return stringify({
    ...rest,
    default_permission_mode: 'manual',
    tools: { ...tools, enabled: [...Object.keys(TOOL_KINDS), 'mcp__*'] },
    permission: {
      deny: [...permission.deny, ...permission.ask],
      rules: [...denyRules, { decision: 'ask', pattern: '*' }],
    },
  });
}

/** Creates a provider for Kimi Code. */
export const kimiCode = defineAcpAgent({
  name: 'kimi-code',
  command: 'kimi',
  args: ['acp'],
  npmPackage: '@moonshot-ai/kimi-code',
  versions: { oldest: '2.12.0', newestTested: '2.12.0' },
  login: 'kimi login',
  keys: ['KIMI_MODEL_API_KEY', 'KIMI_API_KEY'],
  env: ({ settings, env }) => ({
    KIMI_CODE_NO_AUTO_UPDATE: '1',
    // By default, the CLI retries a failing model call for minutes.
    KIMI_LOOP_MAX_ATTEMPTS_PER_STEP: env.KIMI_LOOP_MAX_ATTEMPTS_PER_STEP ?? '3',
    KIMI_CODE_TRUST_WORKSPACE: settings.trustProject ? '1' : undefined,
  }),
  home: {
    variable: 'KIMI_CODE_HOME',
    folder: '.kimi-code',
    linked: ['credentials', 'oauth', 'device_id', 'region', 'bin', 'AGENTS.md'],
    kept: ['sessions'],
    written: (original) => ({ 'config.toml': buildConfigToml(original) }),
  },
  instructionFiles: ['AGENTS.md', 'agents.md', '.kimi-code/AGENTS.md'],
  tools: TOOL_KINDS,
  takesMcpServers: true,
  failures: {
    empty_response: /returned an empty response/,
    context_exceeded: /Compaction failed to bring the context/,
  },
});
