import { loadConfig } from '@llmorch/config';
import { permissionLevels } from '@llmorch/protocol';
import type { TaskResult } from '@llmorch/server';
import { describeResult, logPauses } from '../batch/format.ts';
import type { FlagSpecs, ParsedArguments } from '../command.ts';
import { openOrchestrator } from '../open-orchestrator.ts';
import type { Output } from '../output.ts';
import { providerFlag, readTaskOptions } from '../task-flags.ts';
import { message } from './messages.ts';

export const serverContextFlags = {
  ...providerFlag,
  permissions: { help: message('flag.cap'), value: permissionLevels.join('|') },
  history: { help: message('flag.history'), value: 'FILE' },
} as const satisfies FlagSpecs;

/** Shared setup of `serve` and `mcp`: loads the providers and `caps`, and logs each result and pause to stderr. */
export async function openServerContext(args: ParsedArguments, output: Output) {
  const config = await loadConfig(args.get('config'));
  const { hosts, ...caps } = config.server ?? {};
  const { permissions } = await readTaskOptions(args);
  const runner = await openOrchestrator(config, args, output);
  logPauses(runner, output);
  const options = {
    runner,
    caps: { ...caps, ...(permissions && { permissions }) },
    history: args.get('history'),
    translator: output.translator,
    onNotice: output.logMessage,
    onResult: (result: TaskResult) => output.logMessage(describeResult(result.id, result)),
  };
  return { options, hosts, [Symbol.asyncDispose]: () => runner.close() };
}
