import { LlmorchError } from '@llmorch/protocol';
import type { FlagSpecs } from '../command.ts';
import { message } from './messages.ts';

export const queueFlag = { queue: { help: message('flag.queue'), value: 'URL' } } as const satisfies FlagSpecs;

/** Imports `@llmorch/bullmq` lazily. It is an optional peer dependency, so only queue users need a Redis client. */
export function loadQueuePackage(): Promise<typeof import('@llmorch/bullmq')> {
  return import('@llmorch/bullmq').catch((cause) => {
    if (cause?.code !== 'ERR_MODULE_NOT_FOUND') throw cause;
    throw new LlmorchError('not_installed', message('queue.notInstalled'), { cause });
  });
}
