import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ConversationSettings } from '@llmorch/protocol';
import { expect, it } from 'vitest';
import { OPENCODE } from './opencode.ts';
import { toProtections } from './protections.ts';
import { readUserConfig } from './user-config.ts';

it.each([
  ['..foo', false],
  ['..foo/notes', false],
  ['../notes', true],
  ['../project-2/notes', true],
])('applies an external_directory rule to %s: %s', (path, isDenied) => {
  using home = mkdtempDisposableSync(join(tmpdir(), 'llmorch-test-'));
  const env = { HOME: home.path, OPENCODE_PERMISSION: '{"external_directory":"deny"}' };
  const cwd = join(home.path, 'project');
  const settings = { cwd, permissions: 'full' } as ConversationSettings;
  const protections = toProtections(readUserConfig(OPENCODE, env), settings, env);
  const denyReason = protections.refuses({ id: '1', name: 'read', kind: 'read', paths: [join(cwd, path)] });
  expect(denyReason !== undefined).toBe(isDenied);
});
