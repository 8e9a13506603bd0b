import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Files, writeFiles } from '@llmorch/testkit';

export function createProject(files: Files = {}): string {
  const directory = mkdtempSync(join(tmpdir(), 'project-'));
  writeFiles(directory, files);
  return directory;
}
