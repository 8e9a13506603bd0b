import type { LifecycleEvent } from '@llmorch/protocol';
import type { Output } from './output.ts';

/** Logs an event as one `type key=value` line, omitting `prompt` and `reply`. */
export function logLifecycleEvent({ type, time, ...event }: LifecycleEvent, output: Output): void {
  const fields = {
    ...event,
    prompt: undefined,
    reply: undefined,
    ...('reply' in event && { provider: event.reply.provider, ...event.reply.usage }),
    ...('error' in event && event.error && { code: event.error.code, error: output.sanitize(event.error.wording) }),
    ...('durationMs' in event && { durationMs: Math.round(event.durationMs) }),
  };
  const definedFields = Object.entries(fields).filter(([, value]) => value !== undefined);
  const pairs = definedFields.map(([key, value]) => `${key}=${JSON.stringify(value).replace(/^"([\w:./-]+)"$/, '$1')}`);
  output.logMessage([new Date(time).toISOString(), type, ...pairs].join(' '));
}
