import { chmodSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { createTempDirectory } from '../src/index.ts';

describe('createTempDirectory', () => {
  it('removes the directory even if subdirectories are read-only or inaccessible', async () => {
    const { path, remove } = createTempDirectory();
    mkdirSync(join(path, 'mod/locked'), { recursive: true });
    writeFileSync(join(path, 'mod/locked/a.go'), '');
    chmodSync(join(path, 'mod/locked'), 0);
    chmodSync(join(path, 'mod'), 0o555);
    await remove();
    expect(existsSync(path)).toBe(false);
  });

  it('uses the requested name only if it is unused', async () => {
    const first = createTempDirectory();
    const second = createTempDirectory(basename(first.path));
    await first.remove();
    const third = createTempDirectory(basename(first.path));
    await Promise.all([second.remove(), third.remove()]);
    expect([second.path === first.path, third.path === first.path]).toEqual([false, true]);
  });

  it('throws an internal error that contains the path if creation fails', () => {
    vi.stubEnv('TMPDIR', '/dev/null/tmp');
    expect(createTempDirectory).toThrow(
      expect.objectContaining({ code: 'internal', message: expect.stringContaining('/dev/null/tmp') }),
    );
    vi.unstubAllEnvs();
  });
});
