import { mkdtempSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { describe, expect, it } from 'vitest';
import { withoutSecrets } from './environment.ts';
import { resolveBinary } from './resolve-binary.ts';

function createBinDirectory(name: string, mode = 0o755) {
  const directory = mkdtempSync(join(tmpdir(), 'bin-'));
  writeFileSync(join(directory, name), '#!/bin/sh\n', { mode });
  return { directory, path: join(directory, name) };
}

const matchErrorCode = (expected: string) => expect.objectContaining({ code: expected });

describe('resolveBinary', () => {
  it('finds an allowed name on PATH, skipping a non-executable file', () => {
    const [nonExecutable, executable] = [createBinDirectory('agent', 0o644), createBinDirectory('agent')];
    expect(resolveBinary('agent', ['agent'], `${nonExecutable.directory}:${executable.directory}`).path).toBe(
      executable.path,
    );
  });

  it('ignores relative PATH entries and rejects a relative command', () => {
    const { directory, path } = createBinDirectory('agent');
    expect(() => resolveBinary('agent', ['agent'], `:.:${relative('.', directory)}`)).toThrow(
      matchErrorCode('not_installed'),
    );
    expect(() => resolveBinary(relative('.', path), [path])).toThrow(matchErrorCode('not_allowed'));
  });

  it('rejects a different file with an allowed name', () => {
    const [onPath, other] = [createBinDirectory('agent'), createBinDirectory('agent')];
    expect(() => resolveBinary(other.path, ['agent'], onPath.directory)).toThrow(matchErrorCode('not_allowed'));
  });

  it('compares real paths and returns the symlink path', () => {
    const { directory, path } = createBinDirectory('agent');
    const link = join(directory, 'link');
    symlinkSync(path, link);
    expect(resolveBinary(link, [path])).toEqual({ path: link, realPath: path });
  });
});

it('removes secrets from the environment unless they are listed in keep', () => {
  const longValue = 'x'.repeat(20);
  const expected = { JAVA_HOME: longValue, OWN_KEY: longValue, HTTPS_PROXY: 'http://me:pw@proxy' };
  expect(withoutSecrets({ ...expected, NPM_TOKEN: longValue, DB: 'postgres://me:pw@db' }, ['OWN_KEY'])).toEqual(
    expected,
  );
});
