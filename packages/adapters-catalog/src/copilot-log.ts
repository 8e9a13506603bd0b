import { createReadStream, statSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { type LaunchContext, reportedError } from '@llmorch/adapter-base';
import * as z from 'zod';

/** The usage record of a model call by the main agent, as opposed to a subagent. */
const usageRecordSchema = z.object({
  agentId: z.null().optional(),
  data: z.object({
    usage: z.object({ interactionType: z.literal('conversation-agent'), finishReason: z.string().nullish() }),
  }),
});

/** Copilot CLI always reports `end_turn`. The real finish reason is in its session log, which is written first. */
export function watchSessionLog(sessionId: string, { provider, scratch }: LaunchContext): () => Promise<void> {
  const path = join(scratch, 'home', 'session-state', sessionId, 'events.jsonl');
  const start = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  return async () => {
    let finishReason: string | null | undefined;
    for await (const line of createInterface({ input: createReadStream(path, { start }) })) {
      if (!line.startsWith('{"type":"session.usage_record"')) continue;
      const record = usageRecordSchema.safeParse(JSON.parse(line)).data;
      // Only the last call is used, because the CLI requests the remainder of a truncated answer.
      if (record) finishReason = record.data.usage.finishReason;
    }
    if (finishReason === 'length') throw reportedError('incomplete', provider, finishReason);
    if (finishReason === 'content_filter') throw reportedError('refused', provider, finishReason);
  };
}
