import { loadConfig } from '@llmorch/config';
import { createInputError } from '@llmorch/protocol';
import type { CliCommand } from '../command.ts';
import { onDaemonInterrupt } from '../interrupts.ts';
import { openOrchestrator } from '../open-orchestrator.ts';
import { providerFlag } from '../task-flags.ts';
import { describeResult, logPauses } from './format.ts';
import { loadQueuePackage, queueFlag } from './load-queue.ts';
import { message } from './messages.ts';

export const worker: CliCommand = {
  flags: { ...queueFlag, ...providerFlag },
  async execute(args, output) {
    const url = args.get('queue');
    if (url === undefined) throw createInputError(message('queue.noUrl'));
    const [{ startWorker }, config] = await Promise.all([loadQueuePackage(), loadConfig(args.get('config'))]);
    await using runner = await openOrchestrator(config, args, output);
    logPauses(runner, output);
    const { caps, close } = await startWorker({
      url,
      runner,
      caps: config.worker,
      translator: output.translator,
      onNotice: output.logMessage,
      onResult: (id, result) => output.logMessage(describeResult(id, result)),
    });
    const closed = new Promise<void>((resolve) => {
      const createShutdownHandler = (messageId: 'batch.finishing' | 'run.cancelling', cancel: boolean) => () => {
        output.logMessage(message(messageId));
        resolve(close({ cancel }));
      };
      onDaemonInterrupt(createShutdownHandler('batch.finishing', false), createShutdownHandler('run.cancelling', true));
    });
    const providers = runner.providers.map(({ name }) => name).join(', ');
    const folders = Object.values(caps.folders).join(', ');
    output.logMessage(message('queue.serving', { providers, permissions: caps.permissions, folders }));
    await closed;
    return 0;
  },
};
