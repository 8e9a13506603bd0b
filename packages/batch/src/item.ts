import { type BatchTaskOptions, type Result, resolvePaths, type Task, type TaskId, writesInPlace } from '@llmorch/jobs';
import { createInputError } from '@llmorch/protocol';
import type { ResolvedLine } from './input/to-line.ts';
import { message } from './messages.ts';

/** One task of a batch. An input line produces one item, or several with `eachProvider` or `repeat`. */
export interface BatchItem {
  id: TaskId;
  line: ResolvedLine;
  trial?: Result['trial'];
}

/** Omits `defaults.providers`, so that resuming on other providers after an outage keeps the fingerprint. */
export function getFingerprintInput({ line }: BatchItem, defaults: BatchTaskOptions): Task {
  return Object.assign({}, defaults, line, { providers: line.providers });
}

/** Merges `defaults`, `line` and the trial's provider, and resolves relative paths against `base`. */
export function toExecutorTask({ line, trial }: BatchItem, defaults: BatchTaskOptions, base: string): Task {
  const providerOverride = trial?.provider && { providers: [trial.provider], prefer: undefined };
  // In V8, an object spread followed by a new key allocates about 1 KB that is slow to garbage-collect.
  const paths: BatchTaskOptions = { cwd: undefined, attachments: undefined };
  return resolvePaths(Object.assign(paths, defaults, line, providerOverride, { id: undefined }), base);
}

/** The first repetition has no `#N` suffix, so increasing `repeatCount` later runs only the new repetitions. */
export function createTrials(
  line: ResolvedLine,
  task: Task,
  providers: readonly string[] | undefined,
  repeatCount = 1,
): BatchItem[] {
  if (writesInPlace(task)) throw createInputError(message('batch.trialsInPlace'));
  if (providers?.length === 0) throw createInputError(message('batch.noProviders'));
  return (providers ?? [undefined]).flatMap((provider) =>
    Array.from({ length: repeatCount }, (_, index) => {
      const suffix = (provider ? `@${provider}` : '') + (index > 0 ? `#${index + 1}` : '');
      const trial = { of: line.id, provider, repeat: index + 1 };
      return { id: suffix ? `${line.id}${suffix}` : line.id, line, trial };
    }),
  );
}
