import type { Turn } from '@llmorch/adapter-base';

/**
 * The outcome of a model response, determined when the next one starts. After a truncation, the CLI either retains the
 * complete blocks and requests a continuation, or drops the response and retries, often without an event.
 */
export type ResponseOutcome = 'finished' | 'continued' | 'dropped';

/** Keeps the streamed text equal to the assistant message in the model's history, which may span several responses. */
export function trackAnswerText({ emit }: Turn) {
  let emittedText = '';
  let previousText = '';
  let committedText = '';

  function emitText(text: string, raw?: unknown): void {
    emittedText += text;
    emit({ type: 'text', text, raw });
  }

  return {
    emitText,
    /** Records that the block `text` of the current response is now in the history. */
    commitBlock(text: string): void {
      committedText += text;
    },
    endResponse(outcome: ResponseOutcome): void {
      if (outcome === 'finished') {
        [emittedText, previousText, committedText] = ['', '', ''];
        return emit({ type: 'message' });
      }
      if (outcome === 'continued') previousText += committedText;
      committedText = '';
      if (emittedText === previousText) return;
      emittedText = '';
      emit({ type: 'discard' });
      if (previousText) emitText(previousText);
    },
  };
}
