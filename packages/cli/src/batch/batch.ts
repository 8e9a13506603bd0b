import { type BatchOptions, runBatch } from '@llmorch/batch';
import { loadConfig } from '@llmorch/config';
import { isUnpriced } from '@llmorch/jobs';
import { LlmorchError } from '@llmorch/protocol';
import type { CliCommand, ParsedArguments } from '../command.ts';
import { onDaemonInterrupt } from '../interrupts.ts';
import { openOrchestrator } from '../open-orchestrator.ts';
import type { Output } from '../output.ts';
import { batchFlags, readBatchOptions } from './batch-flags.ts';
import { logPauses } from './format.ts';
import { loadQueuePackage } from './load-queue.ts';
import { message } from './messages.ts';
import { createReporter } from './reporter.ts';
import type { BackendCapacity } from './status-lines.ts';

interface BatchBackend extends AsyncDisposable {
  runner: BatchOptions['runner'];
  getCapacity(): BackendCapacity;
}

export const batch: CliCommand = {
  operand: 'TASKS.jsonl|TASKS.csv',
  flags: batchFlags,
  async execute(args, output) {
    const options = await readBatchOptions(args);
    // Verbose logging would overwrite the live view.
    const isLive = process.stderr.isTTY && process.env.TERM !== 'dumb' && !args.has('verbose');
    const reporter = createReporter(output, isLive, options, (): BackendCapacity => backend.getCapacity());
    const url = args.get('queue');
    const backendOutput = { ...output, logMessage: reporter.logMessage };
    await using backend = await (url === undefined
      ? openLocalBackend(args, backendOutput)
      : openQueueBackend(url, options.concurrency, backendOutput));
    const hasOnePrompt = args.has('prompt') || args.has('prompt-file');
    if (args.has('worktree') && hasOnePrompt && !args.has('permissions'))
      reporter.logMessage(message('batch.readOnly'));

    const [stopController, cancelController] = [new AbortController(), new AbortController()];
    const interrupts = onDaemonInterrupt(
      () => {
        // SIGTERM calls both handlers synchronously. In that case, log only the second message.
        queueMicrotask(() => cancelController.signal.aborted || reporter.logMessage(message('batch.finishing')));
        stopController.abort();
      },
      () => {
        reporter.logMessage(message('run.cancelling'));
        cancelController.abort();
      },
    );
    try {
      const summary = await runBatch({
        ...options,
        runner: backend.runner,
        stop: stopController.signal,
        signal: cancelController.signal,
        translator: output.translator,
        onEvent: reporter.onEvent,
      }).finally(reporter.close);
      reporter.logSummary(summary);
      const isComplete = summary.succeeded === summary.total && summary.onSuccessFailed.length === 0;
      return options.dryRun || (isComplete && !summary.stoppedBy) ? 0 : (interrupts.exitCode ?? 1);
    } catch (error) {
      const isCancelled = error instanceof LlmorchError && error.code === 'cancelled';
      if (isCancelled && interrupts.exitCode) return interrupts.exitCode;
      throw error;
    }
  },
};

async function openLocalBackend(args: ParsedArguments, output: Output): Promise<BatchBackend> {
  const orchestrator = await openOrchestrator(await loadConfig(args.get('config')), args, output);
  logPauses(orchestrator, output);
  return {
    runner: orchestrator,
    getCapacity: () => ({ ...orchestrator.snapshot(), unpriced: orchestrator.providers.some(isUnpriced) }),
    [Symbol.asyncDispose]: () => orchestrator.close(),
  };
}

async function openQueueBackend(url: string, window: number | undefined, output: Output): Promise<BatchBackend> {
  const queue = await (await loadQueuePackage()).openQueue({ url, window, onNotice: output.logMessage });
  const getCapacity = () => ({
    providers: queue.workers.flatMap(({ providers }) => providers),
    workers: queue.workers.length,
    unpriced: queue.workers.some(({ providers }) => providers.some(isUnpriced)),
  });
  return { runner: queue, getCapacity, [Symbol.asyncDispose]: () => queue.close() };
}
