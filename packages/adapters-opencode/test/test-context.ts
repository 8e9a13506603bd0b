import { mkdtempSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createOrchestrator } from '@llmorch/orchestrator';
import type { RunOptions } from '@llmorch/protocol';
import { type CliSetup, type Files, type ModelServer, writeFiles } from '@llmorch/testkit';
import { afterAll } from 'vitest';
import { opencode } from '../src/index.ts';

/** Creates one orchestrator for a test file, with `env` added to the recipe's environment variables. */
export function createTestContext(server: ModelServer, cli: CliSetup, env: Record<string, string> = {}) {
  const agents = createOrchestrator({ providers: [opencode({ ...cli.options, env: { ...cli.options.env, ...env } })] });
  afterAll(async () => {
    await agents.close();
    await server.close();
    await cli.remove();
  });

  function createDirectory(files: Files = {}): string {
    const path = mkdtempSync(join(dirname(cli.home), 'project-'));
    writeFiles(path, files);
    return path;
  }

  async function runTask(prompt: string, options: RunOptions = {}) {
    const startIndex = server.requests.length;
    const reply = await agents.run(prompt, { cwd: createDirectory(), ...options });
    const requests = server.requests.slice(startIndex);
    return { reply, requests, sent: requests.map(({ raw }) => raw).join() };
  }

  return { agents, createDirectory, runTask };
}
