import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { codex } from '../src/index.ts';

it('rejects a Codex version that does not request approval for every command', async () => {
  const command = join(mkdtempSync(join(tmpdir(), 'old-')), 'codex');
  const initializeResponse = JSON.stringify({
    id: 1,
    result: { userAgent: 'llmorch/0.99.0 (Linux)', codexHome: tmpdir() },
  });
  writeFileSync(command, `#!/bin/sh\nread line\necho '${initializeResponse}'\nread line\n`, { mode: 0o755 });
  const { error } = await codex({ command, allowedBinaries: [command] }).diagnose();
  expect(error).toMatchObject({ code: 'unsupported_version', message: expect.stringMatching(/0\.99\.0.*0\.154\.0/) });
});
