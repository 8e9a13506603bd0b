import { serviceError, type Turn } from '@llmorch/adapter-base';
import type { LlmorchError } from '@llmorch/protocol';
import { RpcError } from '@llmorch/transport-pipe';
import type { AcpConnection } from './connection.ts';
import { createThinkingSplitter, type TextSegment } from './thinking-tags.ts';
import { parseHttpStatus } from './to-error.ts';

/** Classifies the text of one turn as the model's answer, its thoughts or the agent's status messages. */
export function createTextHandler(turn: Turn, { notices, quirks, context }: AcpConnection) {
  const splitter = createThinkingSplitter();
  const toError = (text: string) =>
    quirks.toError?.(new RpcError({ message: text })) ??
    serviceError(context.provider, { text, status: parseHttpStatus(text) });
  const emitSegments = (segments: TextSegment[], raw?: unknown) => {
    for (const segment of segments) turn.emit({ ...segment, raw });
  };
  let messageId: string | undefined;
  /** The last chunk, buffered if it may be a failure message. */
  let possibleFailure = '';
  let retryError: LlmorchError | undefined;

  /** Flushes buffered text, for example before a tool call. */
  function endMessage(): void {
    emitSegments([...splitter.push(possibleFailure), ...splitter.end()]);
    [possibleFailure, retryError] = ['', undefined];
  }

  return {
    endMessage,
    onText(text: string, id: string | undefined, raw: unknown): void {
      if (notices.retry?.test(text)) {
        splitter.end();
        [possibleFailure, retryError] = ['', toError(text)];
        turn.emit({ type: 'discard' });
        return turn.emit({ type: 'retry', error: retryError, raw });
      }
      if (notices.info?.test(text)) return turn.emit({ type: 'diagnostic', text, raw });
      if (id !== undefined && id !== messageId) {
        if (messageId !== undefined) {
          endMessage();
          turn.emit({ type: 'message' });
        }
        messageId = id;
      }
      const mayBeFailure = notices.failure?.test(text) || (retryError && text.startsWith('Error: '));
      const bufferedText = possibleFailure;
      possibleFailure = mayBeFailure ? text : '';
      retryError = undefined;
      const segments = splitter.push(mayBeFailure ? bufferedText : bufferedText + text);
      if (segments.length > 0) emitSegments(segments, bufferedText ? undefined : raw);
      else turn.emit({ type: 'progress' });
    },
    /** Called after a successful prompt response. Throws if the last chunk was a failure or retry message. */
    finish(): void {
      const failure = possibleFailure ? toError(possibleFailure) : retryError;
      if (failure) throw failure;
      endMessage();
    },
  };
}
