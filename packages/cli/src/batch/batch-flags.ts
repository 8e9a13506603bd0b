import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import { type BatchOptions, tasksIn } from '@llmorch/batch';
import { readText } from '@llmorch/config';
import { createInputError, getErrorMessage, LlmorchError, limits } from '@llmorch/protocol';
import type { FlagSpecs, ParsedArguments } from '../command.ts';
import { message as runMessage } from '../run/messages.ts';
import { readTaskOptions, taskFlags } from '../task-flags.ts';
import { queueFlag } from './load-queue.ts';
import { message } from './messages.ts';

export const batchFlags = {
  out: { help: message('flag.out'), value: 'FILE' },
  prompt: { help: message('flag.prompt'), value: 'TEXT' },
  'prompt-file': { help: message('flag.promptFile'), value: 'FILE' },
  each: { help: message('flag.each'), value: 'DIR', multiple: 'list' },
  'dry-run': { help: message('flag.dryRun') },
  only: { help: message('flag.only'), value: 'failed|ID', multiple: 'repeat' },
  worktree: { help: message('flag.worktree') },
  base: { help: message('flag.base'), value: 'REF' },
  branch: { help: message('flag.branch'), value: 'TEMPLATE' },
  'commit-message': { help: message('flag.commitMessage'), value: 'TEMPLATE' },
  setup: { help: message('flag.setup'), value: 'COMMAND' },
  verify: { help: message('flag.verify'), value: 'COMMAND' },
  protect: { help: runMessage('flag.protect'), value: 'GLOB', multiple: 'repeat' },
  repairs: { help: message('flag.repairs'), value: 'N' },
  'on-success': { help: message('flag.onSuccess'), value: 'COMMAND' },
  'each-provider': { help: message('flag.eachProvider') },
  repeat: { help: message('flag.repeat'), value: 'N' },
  concurrency: { help: message('flag.concurrency'), value: 'N' },
  'budget-usd': { help: message('flag.budgetUsd'), value: 'N' },
  'budget-tokens': { help: message('flag.budgetTokens'), value: 'N' },
  'retry-half-edited': { help: message('flag.retryHalfEdited') },
  ...queueFlag,
  ...taskFlags,
} as const satisfies FlagSpecs;

export async function readBatchOptions(args: ParsedArguments): Promise<Omit<BatchOptions, 'runner'>> {
  const out = args.get('out');
  if (!out) throw createInputError(message('batch.noOut'));
  const options = await readTaskOptions(args);
  return {
    ...getTaskSource(args, await readPrompt(args)),
    out,
    defaults: { ...options, cwd: options.cwd && resolve(options.cwd) },
    only: args.getAll('only'),
    eachProvider: args.has('each-provider'),
    repeat: readNumber(args, 'repeat', 1),
    onSuccess: args.get('on-success'),
    dryRun: args.has('dry-run'),
    concurrency: readNumber(args, 'concurrency', 1),
    budget: { usd: readNumber(args, 'budget-usd', 0, true), tokens: readNumber(args, 'budget-tokens', 0) },
    retryHalfEdited: args.has('retry-half-edited'),
  };
}

async function readPrompt(args: ParsedArguments): Promise<string | undefined> {
  const file = args.get('prompt-file');
  if (file === undefined) return args.get('prompt');
  if (args.has('prompt')) throw createInputError(message('batch.twoPrompts'));
  const tooLargeError = createInputError(
    message('batch.promptFileTooLarge', { file, mib: limits.promptBytes / 2 ** 20 }),
  );
  const text = await readText(createReadStream(file), file, limits.promptBytes, tooLargeError).catch((cause) => {
    if (cause instanceof LlmorchError) throw cause;
    throw createInputError(message('batch.promptFileUnreadable', { file, detail: getErrorMessage(cause) }), { cause });
  });
  // Normalize line endings, so that an editor's conversion does not count as a task change and cause a rerun.
  return text.replaceAll('\r\n', '\n').trim();
}

function getTaskSource(args: ParsedArguments, prompt: string | undefined): Pick<BatchOptions, 'tasks' | 'prompt'> {
  const [file, directories] = [args.operand, args.getAll('each')];
  if (file !== undefined && !directories) return { tasks: file === '-' ? '/dev/stdin' : file, prompt };
  if (file !== undefined || !prompt?.trim() || !directories) throw createInputError(message('batch.whichTasks'));
  if (args.has('cwd')) throw createInputError(message('batch.eachWithCwd'));
  return { tasks: tasksIn(directories, prompt) };
}

function readNumber(args: ParsedArguments, flag: string, minimum: number, allowFraction = false): number | undefined {
  const text = args.get(flag);
  if (text === undefined) return undefined;
  if ((allowFraction ? /^\d*\.?\d+$/ : /^\d{1,15}$/).test(text) && Number(text) >= minimum) return Number(text);
  throw createInputError(
    message('batch.notNumber', { flag: `--${flag}`, minimum, example: allowFraction ? '2.50' : '8' }),
  );
}
