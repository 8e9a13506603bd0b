import { englishTranslator, limits, type Reply, type TaskEvent } from '@llmorch/protocol';
import type { OrchestratorContext } from './context.ts';
import { EventBuffer } from './event-buffer.ts';
import { TaskExecution } from './task-execution.ts';

/** Streams a task's events. The task starts on the first `next()`, has no backpressure, and aborts on `return()`. */
export function toStream(context: OrchestratorContext, runTask: (task: TaskExecution) => Promise<Reply>) {
  const task = new TaskExecution(context);
  const { translator = englishTranslator } = context;

  async function* generateEvents(): AsyncGenerator<TaskEvent> {
    const buffer = new EventBuffer(limits.bufferedEventBytes, (count) => translator.t('task.eventsDropped', { count }));
    let wakeConsumer = () => {};
    let running = true;
    let replyEvent: TaskEvent | undefined;
    task.streamListener = (event) => {
      // The reply is stored separately, so that a full buffer cannot drop it.
      if (event.type === 'reply') replyEvent = event;
      else buffer.push(event);
      wakeConsumer();
    };
    const outcome = runTask(task);
    const settled = Promise.allSettled([outcome]).then(() => {
      running = false;
      wakeConsumer();
    });
    try {
      for (let event = buffer.shift(); event || running; event = buffer.shift()) {
        if (event) yield event;
        else await new Promise<void>((resolve) => (wakeConsumer = resolve));
      }
      if (!consumerReturned) await outcome;
      if (!consumerReturned && replyEvent) yield replyEvent;
    } finally {
      await settled;
    }
  }

  let consumerReturned = false;
  const generator = generateEvents();
  const stream: AsyncIterableIterator<TaskEvent> = {
    [Symbol.asyncIterator]: () => stream,
    next: () => generator.next(),
    // The generator's `return` would be queued behind a pending `next`, so abort the task first.
    return() {
      consumerReturned = true;
      task.abort();
      return generator.return(undefined);
    },
  };
  return stream;
}
