import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { type ModelServer, startModelServer, writeFiles } from '@llmorch/testkit';
import type { RealCli } from '../real-clis.ts';

/** A benchmarked client that sends prompts to an agent CLI. */
export interface Contender {
  runPrompt(prompt: string, cwd: string): Promise<string>;
  close?(): unknown;
}

const GIT_REPOSITORY = { '.git/HEAD': 'ref: refs/heads/main\n', '.git/objects/.keep': '', '.git/refs/.keep': '' };

/** Starts a mock model that echoes `word_*` and `rule_*` tokens, to verify that it received prompt and instructions. */
export function startModel({ delay = 0, record = false } = {}): Promise<ModelServer> {
  return startModelServer({
    record,
    respond: ({ raw }) => ({
      wait: delay > 0 ? { delay } : undefined,
      say: [...new Set(raw.match(/\b(rule|word)_\w+/g))].sort().join(' '),
    }),
  });
}

export function createProject({ recipe }: RealCli): string {
  const cwd = mkdtempSync(join(tmpdir(), 'p'));
  writeFiles(cwd, { ...GIT_REPOSITORY, [recipe.instructionFile ?? 'AGENTS.md']: `Follow ${getRuleToken(cwd)}.\n` });
  return cwd;
}

export async function runTask(contender: Contender, cwd: string): Promise<void> {
  const word = `word_${randomUUID().slice(0, 8)}`;
  assert.equal((await contender.runPrompt(`Say ${word}`, cwd)).trim(), `${getRuleToken(cwd)} ${word}`);
}

const getRuleToken = (cwd: string) => `rule_${basename(cwd)}`;
