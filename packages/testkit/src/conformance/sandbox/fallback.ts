import assert from 'node:assert/strict';
import { existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { script } from '../../script.ts';
import type { ConformanceSuite } from '../suite.ts';
import { assertFailure, createUniqueToken } from '../test-context.ts';

// A `bwrap` stub that runs the command without a sandbox and reports no error.
const NO_OP_BWRAP = '#!/bin/sh\nwhile [ "$1" != -- ]; do shift; done\nshift\nexec "$@"\n';

export function declareFallbackCases({ it }: ConformanceSuite): void {
  if (process.platform !== 'linux') return;
  it('runs only read-only commands if the self-test fails, unless the task sets sandbox: false', async (context) => {
    await using cleanup = new AsyncDisposableStack();
    const binDirectory = context.createDirectory();
    writeFileSync(join(binDirectory, 'bwrap'), NO_OP_BWRAP, { mode: 0o755 });
    const { env } = context.setup.options;
    const { PATH = '' } = env;
    env.PATH = binDirectory + delimiter + PATH;
    cleanup.defer(() => void Object.assign(env, { PATH }));
    const runner = context.createRunner();
    cleanup.defer(() => runner.close());

    const note = createUniqueToken('note');
    const cwd = context.createDirectory({ 'note.txt': note });
    const options = { cwd, permissions: 'edit' } as const;
    const { output, denied } = await context.attemptCalls(['cat note.txt', 'touch made'], options, runner);
    assert.deepEqual([denied.length, denied[0]?.command], [1, 'touch made']);
    assert.ok(output.includes(note), output);

    const allowlistOptions = { ...options, allowCommands: ['touch'] };
    const outcome = await context.runTask(script({ call: { shell: 'touch made' } }), allowlistOptions, runner);
    assertFailure(outcome, 'not_allowed', 'invalid_input', 'no_match');
    assert.equal(existsSync(join(cwd, 'made')), false);

    const commands = ['touch made', 'touch a$(mkdir hidden)'];
    await context.attemptCalls(commands, { ...allowlistOptions, sandbox: false }, runner);
    assert.deepEqual([existsSync(join(cwd, 'made')), existsSync(join(cwd, 'hidden'))], [true, false]);
  });
}
