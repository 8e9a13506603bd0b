import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { TurnEvent } from '@llmorch/protocol';
import { expect, it } from 'vitest';
import { createTestDirectory, createTestProvider, startTestAgent } from '../test/harness.ts';
import { followInstructions } from './instructions.ts';

function createLinkedInstructions(target: string) {
  const home = createTestDirectory({
    'private.md': '',
    'repo/.git/config': '',
    'repo/.env': '',
    'repo/docs/rules.md': '',
    'repo/api/a': '',
  });
  const cwd = join(home, 'repo/api');
  symlinkSync(target, join(cwd, 'AGENTS.md'));
  return { home, cwd, path: join(cwd, 'AGENTS.md') };
}

it('follows a symlink to a file elsewhere in the repository', () => {
  const { home, path } = createLinkedInstructions('../docs/rules.md');
  expect(followInstructions(path)).toBe(join(home, 'repo/docs/rules.md'));
});

it.each(['../../private.md', '../.env', '../.git/config', 'missing.md', 'AGENTS.md'])(
  'does not follow a symlink to %s',
  (target) => {
    expect(followInstructions(createLinkedInstructions(target).path)).toBeUndefined();
  },
);

it('does not follow an import of a secret file', () => {
  const { home, cwd } = createLinkedInstructions('a');
  expect(followInstructions(join(home, 'repo/.env'), cwd)).toBeUndefined();
});

it('does not treat a repository in the home directory as the project root', () => {
  const home = createTestDirectory({ '.git/HEAD': '', 'private.md': '', 'work/a': '' });
  symlinkSync('../private.md', join(home, 'work/AGENTS.md'));
  expect(followInstructions(join(home, 'work/AGENTS.md'), undefined, home)).toBeUndefined();
});

it('emits a diagnostic for an excluded instruction file in the first turn only', async () => {
  const { cwd, path } = createLinkedInstructions('../../private.md');
  const conversation = await (
    await startTestAgent(createTestProvider({ instructionFiles: ['AGENTS.md'] }), { cwd })
  ).open();
  const events: TurnEvent[] = [];
  for (const prompt of ['one', 'two']) await conversation.turn({ prompt, onEvent: (event) => events.push(event) });
  expect(events.filter(({ type }) => type === 'diagnostic')).toEqual([
    { type: 'diagnostic', text: expect.stringContaining(`${path} was not loaded`) },
  ]);
});
