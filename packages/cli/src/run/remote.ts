import { resolve } from 'node:path';
import { describeWorkInProgress } from '@llmorch/jobs';
import { createAbortError, toOutcome } from '@llmorch/protocol';
import type { ServerEvent } from '@llmorch/server/client';
import { createServerClient, registerAndRethrow, registerErrorMessage } from '../serve/client.ts';
import { message } from './messages.ts';
import type { TaskRunner } from './task-runner.ts';

/** Creates a runner that submits tasks to a server, which validates them. Imports in this file add to startup time. */
export function openRemoteRunner(address: string): TaskRunner {
  const client = createServerClient(address);
  return {
    async run(task, { signal, onEvent, onNotice, onCommand }) {
      const cwd = resolve(task.cwd ?? '.');
      function forwardEvent(event: ServerEvent): void {
        if ('error' in event) registerErrorMessage(event.error);
        if (event.type === 'command') onCommand(event.command, event.ok);
        else if (event.type === 'checkout') {
          if (event.dirty) onNotice(message('run.dirty', { folder: cwd }));
          if (event.workInProgress) onNotice(describeWorkInProgress(event));
        } else if (event.type === 'gap') onNotice(message('run.gap'));
        else if (event.type !== 'result') onEvent(event);
      }
      const remoteTask = { ...task, cwd, prefer: task.prefer ?? task.providers?.[0] };
      const result = await client.run(remoteTask, { signal, onEvent: forwardEvent }).catch(registerAndRethrow);
      if (result.ok) return result;
      registerErrorMessage(result.error);
      // The server reports only `cancelled`, so restore the local abort reason.
      const abortError = signal.aborted && result.error.code === 'cancelled' && createAbortError(signal);
      return abortError && abortError.code !== 'cancelled' ? { ...result, ...toOutcome(abortError) } : result;
    },
    async [Symbol.asyncDispose]() {},
  };
}
