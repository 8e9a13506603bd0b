import type { FileHandle } from 'node:fs/promises';
import { createInputError, permissionLevels } from '@llmorch/protocol';
import * as z from 'zod';
import type { Execution } from '../executor.ts';
import { message } from '../messages.ts';
import type { TaskId } from '../task.ts';
import { type ByteSpan, readLines, tryParseJson } from './line-file.ts';

export const FORMAT_VERSION = 1;
const LINE_PREFIX = `{"version":${FORMAT_VERSION},"id":`;

/** One line of a results file. */
export type Result = {
  version: typeof FORMAT_VERSION;
  id: TaskId;
  /** Identifies the task's definition. A different value means that the task was edited. */
  fingerprint: string;
  /** The number of completed runs, excluding killed ones. */
  runs: number;
  /** The outcome of the `onSuccess` command. Absent until it has exited. */
  onSuccess?: { ok: boolean; error?: string };
  /** Present if the task is one of several compared runs. */
  trial?: { of: TaskId; provider?: string; repeat?: number };
} & Execution;

const amountSchema = z.number().min(0).optional();
export const usageSchema = z.object({
  inputTokens: amountSchema,
  outputTokens: amountSchema,
  cachedInputTokens: amountSchema,
  costUsd: amountSchema,
});

/** The fields of a result that are held in memory. */
export const entrySchema = z.object({
  id: z.union([z.string(), z.number()]),
  ok: z.boolean(),
  fingerprint: z.string(),
  runs: z.int(),
  usage: usageSchema,
  provider: z.string().optional(),
  error: z.object({ code: z.string() }).optional(),
  halfEdited: z.boolean().optional(),
  unrecorded: z.object({ branch: z.string(), commit: z.string(), previous: z.string().optional() }).optional(),
  before: z.string().optional(),
  permissions: z.enum(permissionLevels).optional(),
  onSuccess: z.object({ ok: z.boolean() }).optional(),
  unchanged: z.boolean().optional(),
  denied: z
    .array(z.unknown())
    .transform((calls) => calls.length)
    .optional(),
});

export type JournalEntry = z.output<typeof entrySchema> & ByteSpan;

export interface ResultsScan {
  /** The latest line of each task. */
  entries: Map<string, JournalEntry>;
  lineCount: number;
  /** The size of the complete lines, in bytes. Any further bytes are a torn line. */
  size: number;
  endsInNewline: boolean;
}

/** Reads a results file without modifying it. Throws if a line is not a result. */
export async function scanResults(file: string, handle?: FileHandle): Promise<ResultsScan> {
  const scan: ResultsScan = { entries: new Map(), lineCount: 0, size: 0, endsInNewline: true };
  let lineNumber = 0;
  for await (const { text, ...span } of readLines(file, handle)) {
    lineNumber++;
    const hasNewline = text.endsWith('\n');
    if (text.trim()) {
      const value = tryParseJson(text.trim());
      if (value === undefined && !hasNewline && (scan.lineCount > 0 || isTornResultLine(text))) break;
      const { version, fingerprint } = Object(value);
      if (version > FORMAT_VERSION && fingerprint)
        throw createInputError(message('batch.newerResults', { file, version }));
      const entry = entrySchema.safeParse(value).data;
      const isResult = entry && version === FORMAT_VERSION;
      if (!isResult && scan.lineCount === 0) throw createInputError(message('batch.foreignResults', { file }));
      if (!isResult) throw createInputError(message('batch.damagedResults', { file, line: lineNumber }));
      scan.entries.set(String(entry.id), Object.assign(entry, span));
      scan.lineCount++;
    }
    scan.size += span.length;
    scan.endsInNewline = hasNewline;
  }
  return scan;
}

/** After a power failure, unflushed bytes can read as zeros. */
function isTornResultLine(torn: string): boolean {
  const [written = ''] = torn.split('\0', 1);
  return written
    ? LINE_PREFIX.startsWith(written.slice(0, LINE_PREFIX.length))
    : torn.length < 4096 && !/[^\0]/.test(torn);
}
