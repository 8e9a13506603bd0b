import { chmodSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { codex } from '@llmorch/adapters-codex';
import { opencode } from '@llmorch/adapters-opencode';
import { qwenCode } from '@llmorch/adapters-qwen-code';
import { MASK } from '@llmorch/protocol';
import { createSettings, type Files, writeFiles } from '@llmorch/testkit';
import { expect, it } from 'vitest';
import { KEY } from './key.ts';

const createQwenFiles = (settings: object) => ({ '.qwen/settings.json': settings });
const createOpenCodeFiles = (mine: object) => ({ '.config/opencode/opencode.json': { provider: { mine } } });
const modelProviders = { openai: [{ id: 'other', envKey: 'PLAN' }] };
const CODEX_HEADER = 'model_provider = "mine"\n[model_providers.mine]\nenv_http_headers = { X-Auth = "PLAN" }\n';

it.each<[string, typeof qwenCode, Files, Record<string, string>]>([
  ["Qwen Code's stored key", qwenCode, createQwenFiles({ security: { auth: { apiKey: KEY } } }), {}],
  ["Qwen Code's stored variable", qwenCode, createQwenFiles({ env: { DASHSCOPE_API_KEY: KEY } }), {}],
  ["Qwen Code's envKey", qwenCode, createQwenFiles({ modelProviders }), { PLAN: KEY }],
  ["OpenCode's literal key", opencode, createOpenCodeFiles({ options: { apiKey: KEY } }), {}],
  ["OpenCode's variable", opencode, createOpenCodeFiles({ options: { apiKey: '{env:PLAN}' } }), { PLAN: KEY }],
  ["Codex's header", codex, { '.codex/config.toml': CODEX_HEADER }, { PLAN: KEY }],
])('masks %s', async (_description, create, files, variables) => {
  const HOME = mkdtempSync(join(tmpdir(), 'home-'));
  const command = join(HOME, 'blurt');
  writeFiles(HOME, { ...files, blurt: `#!/bin/sh\necho 'Bad key ${KEY}' >&2\nexit 1\n` });
  chmodSync(command, 0o700);
  const provider = create({ command, allowedBinaries: [command], inheritEnv: false, env: { HOME, ...variables } });
  await expect(provider.start(createSettings(HOME))).rejects.toThrow(`Bad key ${MASK}`);
});
