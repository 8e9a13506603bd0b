import { LlmorchError } from '@llmorch/protocol';
import type { ParsedArguments } from '../command.ts';
import type { Output } from '../output.ts';
import type { ProgressPrinter } from '../progress.ts';
import { reportFailure } from '../report-failure.ts';
import { formatResumeCommand } from './flags.ts';
import { message } from './messages.ts';
import type { RunResult } from './task-runner.ts';

/** Prints the result, its branch or commits, and the resume command. Returns the exit code. */
export function printResult(
  result: RunResult,
  args: ParsedArguments,
  output: Output,
  progress: ProgressPrinter,
): number {
  progress.endLine();
  const error = result.ok ? undefined : LlmorchError.fromJSON(result.error);
  if (args.has('json')) {
    output.writeJson(error ? { ...result, error: output.maskError(error) } : result);
    return error ? reportFailure(error, true, { ...output, writeJson() {} }) : 0;
  }
  const { denied = [], conversationId } = result.ok ? result : result.error;
  if (result.ok) {
    if (args.has('schema')) output.writeResult(`${JSON.stringify(result.value, null, 2)}\n`);
    else if (!progress.streamed) output.writeResult(result.text.endsWith('\n') ? result.text : `${result.text}\n`);
  }
  // Denied tool calls often cause the failure, so log them first. A `permission_denied` error already lists them.
  if (error?.code !== 'permission_denied') progress.logDeniedCalls(denied);
  const exitCode = error ? reportFailure(error, false, output) : 0;

  const { branch, kept, before, files = [] } = result;
  if (branch) output.logMessage(message('run.onBranch', { branch, count: files.length }));
  else if (result.ok && (result.unchanged || args.has('worktree'))) output.logMessage(message('run.unchanged'));
  if (kept) output.logMessage(message('run.kept', { commit: kept.slice(0, 12) }));
  if (error && before) output.logMessage(message('run.before', { commit: before.slice(0, 12) }));
  if (conversationId) output.logMessage(message('run.carryOn', { command: formatResumeCommand(args, conversationId) }));
  return exitCode;
}
