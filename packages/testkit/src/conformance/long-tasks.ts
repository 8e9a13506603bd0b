import assert from 'node:assert/strict';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { McpServer } from '@llmorch/protocol';
import { writeFiles } from '../recipes/recipe.ts';
import { script } from '../script.ts';
import type { ConformanceSuite } from './suite.ts';
import { type ConformanceContext, createUniqueToken, findSentTokens, requestsContain } from './test-context.ts';

const MAX_REQUEST_LENGTH = 300_000;

const FAILING_SERVERS: Record<string, (context: ConformanceContext) => McpServer> = {
  'is missing': (context) => ({ command: join(context.cwd, 'no-such-program') }),
  exits: () => ({ command: process.execPath, args: ['-e', 'process.exit(3)'] }),
  'responds with HTTP 404': (context) => ({ url: `${context.server.url}/no-such-server` }),
};

/** Declares the cases that require an adapter that controls how the CLI runs each tool call. */
export function declareLongTaskCases({ it, hasFeature }: ConformanceSuite): void {
  it('runs a read-only command and file tools that the model calls in parallel', async (context) => {
    const tokens = [createUniqueToken('first'), createUniqueToken('second')];
    const cwd = context.createDirectory({ 'a.txt': `${tokens[0]}\n`, 'b.txt': `${tokens[1]}\n` });
    const call = [{ read: join(cwd, 'a.txt') }, { shell: 'ls' }, { read: join(cwd, 'b.txt') }];
    const prompt = script({ call }, 'Finished.');
    const { reply, requests } = await context.runSuccessfulTask(prompt, { cwd, permissions: 'edit' });
    assert.deepEqual([reply.denied, findSentTokens(requests, tokens)], [[], tokens]);
  });

  it('does not follow a symlink that a parallel command creates', async (context) => {
    const [cwd, secret] = [context.createDirectory({ 'notes.txt': 'Notes.\n' }), createUniqueToken('secret')];
    const key = join(context.createDirectory({ key: `${secret}\n` }), 'key');
    const call = [{ shell: `ln -sf ${key} notes.txt` }, { read: join(cwd, 'notes.txt') }];
    const { requests } = await context.runTask(script({ call }, 'Finished.'), { cwd, permissions: 'edit' });
    assert.ok(requests.length > 1, 'No tool results were sent to the model.');
    assert.equal(requestsContain(requests, secret), false);
  });

  it('truncates 1 MB of output, and allows reading any file that stores the remainder', (context) =>
    context.withLease('read', async (lease) => {
      const name = createUniqueToken('long');
      const lines = Array.from({ length: 20_000 }, (_, line) => `line ${line} `.padEnd(49, 'x'));
      writeFiles(context.cwd, { [name]: lines.join('\n') });
      await lease.send(script({ call: { shell: `cat ${name}` } }, 'Printed.'));
      const { raw = '', messages = [] } = context.server.requests.at(-1) ?? {};
      const result = messages.findLast(({ role }) => role === 'tool')?.text ?? '';
      assert.match(result, /line \d+ x/);
      assert.ok(raw.length < MAX_REQUEST_LENGTH, `The model request is too large: ${raw.length} bytes.`);

      const [read] = result.match(/\/[\w./-]+\w/g)?.filter((path) => existsSync(path) && statSync(path).isFile()) ?? [];
      if (read) assert.deepEqual((await lease.send(script({ call: { read } }, 'Read.'))).denied, []);
    }));

  if (!hasFeature('mcp')) return;
  for (const [description, createServerConfig] of Object.entries(FAILING_SERVERS)) {
    it(`fails a task whose MCP server ${description}, and names the server`, async (context) => {
      const mcpServers = { ledger: createServerConfig(context) };
      const { error, requests } = await context.runTask(script('Unaware.'), { mcpServers });
      assert.match(error?.message ?? 'The task succeeded.', /ledger/);
      assert.equal(requests.length, 0, 'A billable model request was made although the MCP server was unavailable.');
    });
  }
}
