import { mkdirSync, mkdtempSync, realpathSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { admit } from './caps.ts';
import { capsSchema } from './caps-schema.ts';
import type { Task } from './task.ts';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'caps-')));
for (const name of ['served/api', 'served-not']) mkdirSync(join(root, name), { recursive: true });
symlinkSync(join(root, 'served-not'), join(root, 'served/link'));
const caps = capsSchema.parse({
  permissions: 'edit',
  folders: { '/repos': join(root, 'served') },
  commands: ['npm test'],
  allowRead: [join(root, 'served')],
  passEnv: ['NPM_TOKEN'],
});
const admitTask = (task: Partial<Task>) => admit({ prompt: 'x', cwd: '/repos/api', ...task }, '/tasks', caps);

it("maps a task within the caps to the worker's paths", () => {
  const task = admitTask({
    permissions: 'edit',
    verify: ['npm', 'test', '--', '-x'],
    allowCommands: ['npm test'],
    attachments: ['/repos/api'],
    allowRead: ['..'],
    passEnv: ['NPM_TOKEN'],
  });
  expect(task.allowRead).toEqual([join(root, 'served')]);
  expect(task).toMatchObject({ cwd: join(root, 'served/api'), attachments: [join(root, 'served/api')] });
});

it('leaves cwd unset for a read-only task that specifies none', () => {
  expect(admitTask({ cwd: undefined }).cwd).toBeUndefined();
});

it.each<[Partial<Task>, string]>([
  [{ permissions: 'full' }, 'worker.permissions'],
  [{ trustProject: true }, 'trustProject'],
  [{ resume: 'a:1' }, 'resume'],
  [{ mcpServers: { m: { url: 'https://example.com' } } }, 'mcpServers'],
  [{ mcpServers: { m: { command: 'node' } } }, '"node"'],
  [{ verify: ['npm', 'publish'] }, '"npm publish"'],
  [{ setup: ['npm'] }, '"npm"'],
  [{ allowCommands: ['npm'] }, '"npm"'],
  [{ allowCommands: ['npm test; sh'] }, 'worker.commands'],
  [{ allowNetwork: true }, 'worker.allowNetwork'],
  [{ sandbox: false }, 'worker.sandbox'],
  [{ passEnv: ['AWS_SECRET_ACCESS_KEY'] }, 'worker.passEnv'],
  [{ allowRead: ['../link'] }, 'worker.allowRead'],
  [{ allowRead: ['..'], worktree: true }, '"allowRead"'],
  [{ allowWrite: ['/repos/api'] }, 'worker.allowWrite'],
  [{ base: 'llmorch/earlier', setup: ['npm', 'test'] }, '"base"'],
  [{ cwd: '/repos/../served-not' }, 'worker.folders'],
  [{ cwd: '/repos/link' }, 'worker.folders'],
  [{ attachments: [join(root, 'served-not')] }, 'worker.folders'],
  [{ cwd: undefined, permissions: 'edit' }, '/tasks'],
])('rejects %j', (task, reason) => {
  expect(() => admitTask(task)).toThrow(
    expect.objectContaining({ code: 'not_allowed', message: expect.stringContaining(reason) }),
  );
});
