import { createHash } from 'node:crypto';
import { renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readFileOrEmpty } from '@llmorch/permissions';
import type { Walls } from './to-walls.ts';

/** A file with this text, beside the task's temporary folder, where no command can see it. */
export function ownFile({ tempFolder }: Walls, text: string): string {
  const path = join(dirname(tempFolder), createHash('sha256').update(text).digest('hex').slice(0, 12));
  if (text === '' || readFileOrEmpty(path) !== text) {
    writeFileSync(`${path}.new`, text, { mode: 0o600 });
    renameSync(`${path}.new`, path);
  }
  return path;
}
