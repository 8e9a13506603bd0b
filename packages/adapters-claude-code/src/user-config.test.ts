import { expect, it } from 'vitest';
import { getMirrorEnvironment } from './user-config.ts';

it.each(['/accounts/work', '/accounts/work/'])(
  'passes the credentials directory %s without normalizing it',
  (directory) => {
    const { CLAUDE_SECURESTORAGE_CONFIG_DIR } = getMirrorEnvironment({ CLAUDE_CONFIG_DIR: directory }, '/temp');
    expect(CLAUDE_SECURESTORAGE_CONFIG_DIR).toBe(directory);
  },
);
