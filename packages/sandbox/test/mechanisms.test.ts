import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findBinary } from '@llmorch/process';
import { writeFiles } from '@llmorch/testkit';
import { describe, expect, it } from 'vitest';
import { findSandbox } from '../src/index.ts';
import { seatbeltProfile } from '../src/seatbelt.ts';
import { createMachine, workingSandbox } from './machine.ts';

function withBwrap(script: string) {
  const searchPath = mkdtempSync(join(tmpdir(), 'bin'));
  writeFileSync(join(searchPath, 'bwrap'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return findSandbox({ searchPath });
}

describe('findSandbox', () => {
  it('takes the bwrap of a Codex that is not on PATH', async () => {
    const codex = findBinary('codex', process.env.PATH)?.path;
    expect(await findSandbox({ searchPath: '', codex })).toMatchObject({
      available: true,
      program: expect.stringContaining('codex-resources'),
    });
  });

  it('uses the first search that has an executable', async () => {
    expect(await findSandbox({ searchPath: '' }, { searchPath: process.env.PATH })).toMatchObject({ available: true });
  });

  it('says what to install when there is none', async () => {
    expect(await findSandbox({ searchPath: '' })).toMatchObject({
      available: false,
      reason: { id: 'sandbox.missing' },
    });
  });

  it.each([
    [
      'cannot start',
      'echo "No permissions to create new namespace" >&2; exit 1',
      'No permissions to create new namespace',
    ],
    ['runs nothing', 'exit 0', 'exit code 0'],
    ['confines nothing', 'while [ "$1" != -- ]; do shift; done; shift; exec "$@"', 'not blocked: write, read, connect'],
  ])('does not use a bwrap that %s', async (_, script, detail) => {
    expect(await withBwrap(script)).toMatchObject({ available: false, reason: { params: { detail } } });
  });

  it('does not use a bwrap that holds all but the network', async () => {
    const { program } = await workingSandbox();
    const script = `for word; do shift; [ "$word" = --unshare-net ] || set -- "$@" "$word"; done; exec ${program} "$@"`;
    expect(await withBwrap(script)).toMatchObject({ reason: { params: { detail: 'not blocked: connect' } } });
  });
});

it('gives Seatbelt each exception after the rule that it overrides, with paths quoted', async () => {
  const { home, task } = createMachine();
  const cwd = join(home, 'say "hi"');
  writeFiles(cwd, { '.env': '', '.claude/a': '' });
  const { policy } = task({ cwd });
  const quoted = `${home}/say \\"hi\\"`;
  const lines = seatbeltProfile(await policy.walls()).split('\n');
  expect(lines.filter((line) => line.includes(quoted))).toEqual([
    `(allow file-read* file-write* (subpath "${quoted}"))`,
    `(deny file-read* file-write* (subpath "${quoted}/.env"))`,
    `(allow file-read* (subpath "${quoted}/.claude"))`,
    `(deny file-write* (subpath "${quoted}/.claude"))`,
  ]);
  expect(lines.join()).not.toContain('remote ip');
});
