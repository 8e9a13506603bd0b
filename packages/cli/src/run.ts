import { createInputError, LlmorchError, type TaskEvent, toOutcome } from '@llmorch/protocol';
import type { CliCommand } from './command.ts';
import { onInterrupt } from './interrupts.ts';
import { message as commonMessage } from './messages.ts';
import { createProgressPrinter } from './progress.ts';
import { runFlags } from './run/flags.ts';
import { message } from './run/messages.ts';
import { printResult } from './run/print-result.ts';
import { openPrompt } from './run/prompt.ts';
import { getServerAddress } from './serve/server-flag.ts';
import { readTaskOptions } from './task-flags.ts';

export const run: CliCommand = {
  operand: 'PROMPT',
  flags: runFlags,

  async execute(args, output) {
    const server = getServerAddress(args);
    // The server ignores `--config`, so it could send the user's code to a provider that the user did not select.
    if (server !== undefined && args.has('config')) throw createInputError(message('run.configOnServer'));
    const options = await readTaskOptions(args, { check: server === undefined });
    using prompt = openPrompt(args.operand, output.logMessage);
    await using runner =
      server === undefined
        ? await (await import('./run/local.ts')).openLocalRunner(args, output)
        : (await import('./run/remote.ts')).openRemoteRunner(server);
    const streamed = Boolean(process.stdout.isTTY) && !args.has('json') && !options.schema;
    const progress = createProgressPrinter(output, { streamed, verbose: args.has('verbose') });
    let text = await prompt.read();

    const cancelController = new AbortController();
    const interrupts = onInterrupt(() => {
      progress.logMessage(commonMessage('run.cancelling'));
      cancelController.abort();
    });
    let hasSideEffects = false;
    function onEvent(event: TaskEvent): void {
      hasSideEffects ||= event.type === 'tool_start' && !event.harmless;
      progress.onEvent(event);
    }

    for (;;) {
      // If more stdin arrives, restart the task with the full prompt, unless it has already had side effects.
      const lateInputController = new AbortController();
      prompt.onLateInput(() => lateInputController.abort(createInputError(message('run.lateStdin'))));
      const signal = AbortSignal.any([cancelController.signal, lateInputController.signal]);
      const listeners = { signal, onEvent, onNotice: progress.logMessage, onCommand: progress.onCommand };
      const result = await runner.run({ ...options, prompt: text }, listeners).catch((error) => {
        if (!(error instanceof LlmorchError)) throw error;
        return toOutcome(error);
      });
      if (!lateInputController.signal.aborted || hasSideEffects || cancelController.signal.aborted) {
        // Print the result before `runner` is disposed, so that agent shutdown does not delay it.
        const exitCode = printResult(result, args, output, progress);
        return exitCode && (interrupts.exitCode ?? exitCode);
      }
      text = await prompt.read();
    }
  },
};
