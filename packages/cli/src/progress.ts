import type { Message, TaskEvent, ToolCall } from '@llmorch/protocol';
import { formatToolCall, formatToolCalls } from '@llmorch/runtime';
import { message as commonMessage } from './messages.ts';
import type { Output } from './output.ts';
import { message } from './run/messages.ts';

export type ProgressPrinter = ReturnType<typeof createProgressPrinter>;

/** Prints task events. If `streamed` is set, writes all assistant text to stdout, including intermediate text. */
export function createProgressPrinter(output: Output, { streamed, verbose }: { streamed: boolean; verbose: boolean }) {
  const shouldShowDetails = process.stderr.isTTY || verbose;
  let isMidLine = false;
  let provider = '';

  /** Writes a newline if the streamed text does not end with one. */
  function endLine(): void {
    if (isMidLine) output.writeResult('\n');
    isMidLine = false;
  }

  function logMessage(content: Message | string): void {
    endLine();
    output.logMessage(content);
  }

  function onEvent(event: TaskEvent): void {
    if (event.type === 'start') provider = event.provider;
    else if (event.type === 'text' && streamed) {
      output.writeResult(event.text);
      isMidLine = !event.text.endsWith('\n');
    } else if (event.type === 'discard' && streamed) logMessage(commonMessage('run.discarded'));
    else if (event.type === 'tool_start' && shouldShowDetails) logMessage(`· ${formatToolCall(event.tool)}`);
    else if (event.type === 'diagnostic' && verbose) logMessage(`${provider}: ${event.text}`);
    else if (event.type === 'retry' && shouldShowDetails)
      logMessage(commonMessage('run.retry', { provider, error: event.error.wording }));
    else if (event.type === 'repair' && shouldShowDetails) logMessage(message('run.repair'));
    else if (event.type === 'failover')
      logMessage(commonMessage('run.failover', { provider: event.from, error: event.error.wording }));
    else if (event.type === 'paused') {
      const until = event.until.toLocaleString(output.language);
      logMessage(message('run.waiting', { until, error: event.error.wording }));
    }
  }

  return {
    streamed,
    onEvent,
    onCommand(command: string, ok: boolean): void {
      if (shouldShowDetails) logMessage(message(ok ? 'run.passed' : 'run.failed', { command }));
    },
    logMessage,
    endLine,
    logDeniedCalls(denied: readonly ToolCall[]): void {
      if (denied.length > 0)
        logMessage(commonMessage('run.denied', { count: denied.length, tools: formatToolCalls(denied) }));
    },
  };
}
