import { describe, expect, it } from 'vitest';
import { computeContentId, computeFingerprint, extractContentId, isResultReusable } from './fingerprint.ts';
import type { Task } from './task.ts';

const task: Task = { prompt: 'x', permissions: 'edit', allowCommands: ['npm test'], worktree: true };

describe.each([
  [
    'today',
    (storedTask: Task) => ({
      fingerprint: computeFingerprint(storedTask),
      permissions: storedTask.permissions ?? 'read',
    }),
  ],
  ['by an earlier release', (storedTask: Task) => ({ fingerprint: computeContentId(storedTask) })],
])('a success that was stored %s', (_, store) => {
  it.each<[Partial<Task>, boolean]>([
    [{}, true],
    [{ allowCommands: ['npm test', 'npm ci', 'make'] }, true],
    [{ allowCommands: ['make', 'npm test'], permissions: 'full', trustProject: true }, true],
    [{ allowNetwork: true, allowRead: ['/a'], passEnv: ['A'], sandbox: false }, true],
    [{ meta: 1, branch: 'b', commitMessage: 'm', timeouts: { turn: 5 }, escalate: true }, true],
    [{ prompt: 'y' }, false],
    [{ verify: ['true'] }, false],
    [{ base: 'main' }, false],
    [{ resume: 'a:1' }, false],
  ])('with %j is reusable: %s', (change, isReusable) => {
    expect(isResultReusable({ ok: true, ...store(task) }, { ...task, ...change })).toBe(isReusable);
  });

  it('is rerun with write access only if it was read-only and was meant to write', () => {
    const isReusable = (storedTask: Task, denied: number) =>
      isResultReusable({ ok: true, denied, ...store(storedTask) }, { ...storedTask, permissions: 'edit' });
    expect([
      isReusable({ prompt: 'x' }, 0),
      isReusable({ prompt: 'x' }, 1),
      isReusable({ prompt: 'x', worktree: true }, 0),
    ]).toEqual([true, false, false]);
  });
});

it('computes the content id of a queue job as earlier releases did', () => {
  const stored: Task = { prompt: 'Change it', cwd: 'repo', permissions: 'edit', worktree: true, verify: ['true'] };
  expect(extractContentId(computeFingerprint(stored))).toBe('9d21f744e1a95a27');
});
