import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type LogEntry, openLog, type Result } from '@llmorch/jobs';
import type { ErrorCode } from '@llmorch/protocol';
import { toJsonLine } from '@llmorch/runtime';

export const XSS_PAYLOAD =
  '</noscript></script><img src=x onerror="document.title=1"><script>document.title=1</script>';

const START_TIME = Date.UTC(2027, 0, 1);

export function createSuccess(id: string, fields: Partial<Result> = {}): Result {
  const { provider = 'a', usage = { inputTokens: 100, costUsd: 1 } } = fields;
  const attempts = [{ provider, durationMs: 60_000, usage }];
  const base = { version: 1, id, fingerprint: 'f', runs: 1, provider, usage };
  return { ...base, ok: true, text: 'Done.', value: undefined, denied: [], attempts, ...fields } as Result;
}

export function createFailure(id: string, code: ErrorCode, message: string, fields: Partial<Result> = {}): Result {
  const error = { code, message, messageId: 'test', params: {} };
  return { version: 1, id, fingerprint: 'f', runs: 1, provider: 'a', usage: {}, ok: false, error, ...fields } as Result;
}

/** Writes a results file and, for each task, a log with the entries from `getLogEntries`. */
export function writeResults(results: Result[], getLogEntries: (result: Result) => LogEntry[] = () => []): string {
  const file = join(mkdtempSync(join(tmpdir(), 'report-')), 'results.jsonl');
  writeFileSync(file, results.map(toJsonLine).join(''));
  for (const result of results) {
    using log = openLog(file, result.id);
    for (const entry of getLogEntries(result)) log.write(entry);
  }
  return file;
}

/** Writes `count` results. Every seventh task fails verification, and every fiftieth times out. */
export function writeSampleResults(count: number): string {
  const results = Array.from({ length: count }, (_, index) => {
    const [id, provider] = [`service-${index}`, index % 3 ? 'codex' : 'claude-code'];
    const usage = { inputTokens: 9000 + ((index * 7919) % 90_000), costUsd: 0.02 + ((index * 37) % 101) / 100 };
    const endTime = START_TIME + Math.sqrt(index + 1) * 300_000;
    const times = { startedAt: new Date(endTime - 200_000).toISOString(), endedAt: new Date(endTime).toISOString() };
    const fields = { provider, usage, ...times, meta: { Team: `team-${index % 10}` } };
    if (index % 7 === 3)
      return createFailure(id, 'invalid_output', `"npm test" must pass.\nFAIL case ${index}`, fields);
    if (index % 50 === 5) return createFailure(id, 'timeout', `${provider} took more than 30m.`, fields);
    const attempts = [{ provider, usage, durationMs: 20_000 + ((index * 7901) % 180_000) }];
    return createSuccess(id, {
      ...fields,
      attempts,
      branch: `llmorch/${id}`,
      text: index === 0 ? XSS_PAYLOAD : 'Upgraded.',
    });
  });
  return writeResults(results, ({ id }) => [
    { type: 'task', time: START_TIME, prompt: `Upgrade ${id}` },
    ...Array.from({ length: 8 }, (_, step): LogEntry => {
      return {
        type: 'tool',
        time: START_TIME + step * 9000,
        kind: 'read',
        ok: true,
        call: `Read (${step}.js)`,
        output: 'some code\n'.repeat(40),
      };
    }),
    {
      type: 'diff',
      time: START_TIME,
      truncated: false,
      text: `diff --git a/a.js b/a.js\n@@ -1 +1 @@\n-old\n+new in ${id} ${XSS_PAYLOAD}\n`,
    },
  ]);
}
