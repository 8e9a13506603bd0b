import { loadConfig } from '@llmorch/config';
import { runJob } from '@llmorch/jobs';
import type { ParsedArguments } from '../command.ts';
import { openOrchestrator } from '../open-orchestrator.ts';
import type { Output } from '../output.ts';
import type { TaskRunner } from './task-runner.ts';

/** Creates a runner that uses an in-process orchestrator. */
export async function openLocalRunner(args: ParsedArguments, output: Output): Promise<TaskRunner> {
  const orchestrator = await openOrchestrator(await loadConfig(args.get('config')), args, output);
  return {
    run: (task, { onCommand, ...options }) =>
      runJob(orchestrator, task, {
        ...options,
        translator: output.translator,
        onLog: (entry) => entry.type === 'command' && onCommand(entry.command, entry.ok),
      }),
    [Symbol.asyncDispose]: () => orchestrator.close(),
  };
}
