import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { runTypeScriptCompiler } from '../../tooling/compile.ts';
import { root } from '../../tooling/release/packages.ts';

it('accepts TaskOptions and task lines under exactOptionalPropertyTypes', () => {
  using tempDirectory = mkdtempDisposableSync(join(root, 'tests/node_modules/.consumer-'));
  const file = join(tempDirectory.path, 'consumer.mts');
  writeFileSync(
    file,
    `import { runJob, type Task } from '@llmorch/jobs';
    import type { Runner, TaskOptions } from '@llmorch/protocol';
    declare const [runner, options, task]: [Runner, TaskOptions, Task];
    await runner.run('x', options);
    runner.stream('x', options);
    await runJob(runner, task);
    export const control: number = '';`,
  );
  // Packages resolve to their source here, and only the consumer's diagnostics matter.
  const diagnostics = runTypeScriptCompiler([file], { noEmit: true, exactOptionalPropertyTypes: true });
  expect(diagnostics.match(/consumer\.mts\(\d+/g)).toEqual(['consumer.mts(7']);
});
