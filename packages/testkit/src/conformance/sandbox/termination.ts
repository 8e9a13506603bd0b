import assert from 'node:assert/strict';
import { once } from 'node:events';
import { watch } from 'node:fs';
import { join } from 'node:path';
import { script } from '../../script.ts';
import type { ConformanceSuite } from '../suite.ts';
import { readFileIfExists } from '../test-context.ts';

const SIGNAL_IGNORING_SCRIPT = "trap '' TERM INT HUP\nfor _ in $(seq 3000); do echo beat >> beats; sleep 0.02; done\n";

export function declareTerminationCases({ it }: ConformanceSuite): void {
  for (const permissions of ['edit', 'full'] as const) {
    it(`at ${permissions}, terminates a command that ignores signals before its cancelled task settles`, async (context) => {
      const cwd = context.createDirectory({ 'stubborn.sh': SIGNAL_IGNORING_SCRIPT, beats: '' });
      const beats = join(cwd, 'beats');
      const watcher = watch(beats);
      const started = once(watcher, 'change');
      const prompt = script({ call: { shell: 'sh stubborn.sh' } }, { end: 'stall' });
      const task = context.startTask(prompt, { cwd, permissions });
      await task.waitFor('the command started', started).finally(() => watcher.close());
      await task.cancel();
      const contentAtCancellation = readFileIfExists(beats);
      await context.runSuccessfulTask(script({ wait: { delay: 100 }, say: 'Later.' }));
      assert.equal(readFileIfExists(beats), contentAtCancellation, 'The command wrote after the task settled.');
    });
  }
}
