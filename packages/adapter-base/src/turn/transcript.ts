import { type Masker, mapStrings, type TurnEvent } from '@llmorch/protocol';

/** A chunk up to this length can be a substring of a raw message by chance, so it must match a whole string. */
const MAX_SHORT_CHUNK_LENGTH = 8;

/** Streams a turn's text and thoughts to the caller, and masks secrets across chunk boundaries. */
interface Transcript {
  /** The current assistant message, unmasked. */
  readonly text: string;
  readonly byteLength: number;
  addChunk(type: 'text' | 'thought', chunk: string, raw: unknown): void;
  /** Flushes buffered text. The next text chunk starts a new message. */
  endMessage(): void;
  /** Like `endMessage`, and also clears `text`, so that the message cannot become the answer. */
  endIntermediateMessage(): void;
  discardMessage(): void;
}

export function createTranscript(masker: Masker, sendEvent: (event: TurnEvent) => void): Transcript {
  const streams = { text: masker.stream(), thought: masker.stream() };
  let text = '';
  let byteLength = 0;
  let sentLength = 0;
  let isMessageEnded = false;

  function sendChunk(type: 'text' | 'thought', maskedText: string, raw?: unknown): void {
    if (type === 'text') sentLength += maskedText.length;
    if (maskedText) sendEvent({ type, text: maskedText, raw });
  }

  function resetMessage(): void {
    [text, byteLength, sentLength, isMessageEnded] = ['', 0, 0, false];
  }

  function endMessage(): void {
    for (const type of ['thought', 'text'] as const) sendChunk(type, streams[type].end());
    isMessageEnded = true;
  }

  return {
    get text() {
      return text;
    },
    get byteLength() {
      return byteLength;
    },
    addChunk(type, chunk, raw) {
      if (type === 'text' && chunk) {
        if (isMessageEnded) resetMessage();
        text += chunk;
        byteLength += Buffer.byteLength(chunk);
      }
      const maskedText = streams[type].push(chunk);
      // `raw` also contains the chunk, which may be part of a secret.
      const containsChunk = (part: string) =>
        chunk.length > MAX_SHORT_CHUNK_LENGTH ? part.includes(chunk) : part === chunk;
      const maskRawString = (part: string) =>
        maskedText !== chunk && containsChunk(part) ? maskedText : masker.answer(part);
      sendChunk(type, maskedText, mapStrings(raw, maskRawString));
    },
    endMessage,
    endIntermediateMessage() {
      endMessage();
      resetMessage();
    },
    discardMessage() {
      if (isMessageEnded) return;
      streams.text.end();
      if (sentLength > 0) sendEvent({ type: 'discard', length: sentLength });
      resetMessage();
    },
  };
}
