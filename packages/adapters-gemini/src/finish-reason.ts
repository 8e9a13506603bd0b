import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { API_KEY_METHOD } from './account.ts';

// ACP does not report that a response was truncated or blocked. A response recording or a hook provides the reason.

const RECORDING_FILE = 'responses.jsonl';

const partSchema = z.object({ text: z.string(), thought: z.boolean() }).partial();
const contentSchema = z.object({ parts: z.array(partSchema) }).partial();
const candidateSchema = z.object({ finishReason: z.string(), content: contentSchema }).partial();
const recordSchema = z.object({ response: z.array(z.object({ candidates: z.array(candidateSchema) }).partial()) });

/** Returns the arguments and hooks that make the CLI log the finish reason of each model response. */
export function configureFinishReasonLog(tempDirectory: string, authMethod: string) {
  if (authMethod === API_KEY_METHOD) return { args: ['--record-responses', join(tempDirectory, RECORDING_FILE)] };
  // A hook spawns a process per chunk, but recording would disable the quota and admin rules of a Google login.
  const command = `grep -o '"finishReason":"[A-Z_]*"' >> "$GEMINI_CLI_HOME/$GEMINI_SESSION_ID.finishes" || true`;
  return { args: [], hooks: { AfterModel: [{ hooks: [{ type: 'command', command }] }] } };
}

/** Call before a prompt. Returns a function that looks up the finish reason of the response with the given `text`. */
export function createFinishReasonReader(tempDirectory: string, sessionId: string) {
  const readHookLines = createTailReader(join(tempDirectory, `${sessionId}.finishes`));
  const readRecordedLines = createTailReader(join(tempDirectory, RECORDING_FILE));

  return (text: string): string | undefined => {
    const hookReason = readHookLines().at(-1)?.split('"')[3];
    if (hookReason) return hookReason;
    // All sessions share the recording, which has no session ids, so match on the response text.
    for (const line of readRecordedLines().reverse()) {
      const candidates = recordSchema.safeParse(JSON.parse(line)).data?.response.flatMap((c) => c.candidates ?? []);
      const parts = candidates?.flatMap(({ content }) => content?.parts ?? []);
      if (parts?.map((part) => (part.thought ? '' : part.text)).join('') !== text) continue;
      return candidates?.findLast(({ finishReason }) => finishReason)?.finishReason;
    }
    return undefined;
  };
}

/** Returns a function that reads the complete lines appended to `path` after this call. */
function createTailReader(path: string): () => string[] {
  const getSize = () => statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  const startOffset = getSize();
  return () => {
    const buffer = Buffer.alloc(Math.max(0, getSize() - startOffset));
    if (buffer.length === 0) return [];
    const descriptor = openSync(path, 'r');
    readSync(descriptor, buffer, 0, buffer.length, startOffset);
    closeSync(descriptor);
    return buffer.toString().split('\n').slice(0, -1);
  };
}
