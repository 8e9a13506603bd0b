import type { LlmorchError, Masker, TaskEvent, ToolCall, Translator } from '@llmorch/protocol';
import { mapStrings } from '@llmorch/protocol';
import { formatToolCall, isTooDeep } from '@llmorch/runtime';
import type { LogEntry } from './entry.ts';

const KiB = 1024;
/** In characters. The log of a long run retains only its head and its tail. */
const MAX_LENGTH = { text: 16 * KiB, tool: 4 * KiB, head: 192 * KiB, tail: 64 * KiB };

type Untimed<Entry> = Entry extends unknown ? Omit<Entry, 'time'> : never;

type Diff = { text: string; truncated: boolean };

export type Recorder = ReturnType<typeof createRecorder>;

export const NOOP_RECORDER: Recorder = { onEvent() {}, add() {}, addMask() {}, setDiff() {}, end() {} };

/** Converts one run of a task to masked log entries of bounded size. */
export function createRecorder(write: (entry: LogEntry) => void, masker: Masker, translator: Translator) {
  let diff: Diff | undefined;
  const running = new Map<string, ToolCall>();
  const tail: { entry: LogEntry; size: number }[] = [];
  let [totalLength, tailLength, omittedCount] = [0, 0, 0];
  let pendingText = '';
  const masks = [masker.diagnostic];
  const applyMasks = (text: string) => masks.reduce((result, mask) => mask(result), text);

  function addEntry(untimed: Untimed<LogEntry>): void {
    if (untimed.type !== 'text') flushText();
    const maxLength = untimed.type === 'tool' || untimed.type === 'refused' ? MAX_LENGTH.tool : MAX_LENGTH.text;
    // Mask before truncating, because the masker does not match part of a secret.
    const entry = { time: Date.now(), ...mapStrings(untimed, (text) => truncateMiddle(applyMasks(text), maxLength)) };
    const size = JSON.stringify(entry).length;
    totalLength += size;
    if (totalLength <= MAX_LENGTH.head) return write(entry);
    tail.push({ entry, size });
    for (tailLength += size; tailLength > MAX_LENGTH.tail; omittedCount++) tailLength -= tail.shift()?.size ?? 0;
  }

  function flushText(): void {
    const text = pendingText;
    pendingText = '';
    if (text.trim()) addEntry({ type: 'text', text });
  }

  function flushCalls(): void {
    for (const tool of running.values()) addEntry({ type: 'tool', ...toCallFields(tool), ok: false });
    running.clear();
  }

  const toErrorFields = ({ code, messageId, params }: LlmorchError) => ({
    code,
    message: translator.t(messageId, params),
  });

  function onEvent(event: TaskEvent): void {
    switch (event.type) {
      case 'text':
        pendingText += event.text;
        break;
      case 'discard':
        // A discarded answer is logged as a separate entry.
        return flushText();
      case 'start':
        return addEntry({ type: 'start', provider: event.provider, model: event.model });
      case 'tool_start':
        flushText();
        running.set(event.tool.id, event.tool);
        break;
      case 'tool_end':
        running.delete(event.tool.id);
        return addEntry({ type: 'tool', ...toCallFields(event.tool), ok: event.ok, output: event.output });
      case 'permission':
        if (!event.allowed) addEntry({ type: 'refused', ...toCallFields(event.tool) });
        break;
      case 'repair':
        return addEntry({ type: 'repair', reasons: [...event.reasons] });
      case 'retry':
        return addEntry({ type: 'retry', ...toErrorFields(event.error) });
      case 'failover':
        flushCalls();
        return addEntry({ type: 'failover', provider: event.from, ...toErrorFields(event.error) });
      case 'paused':
        addEntry({
          type: 'paused',
          provider: event.provider,
          until: event.until.getTime(),
          ...toErrorFields(event.error),
        });
        break;
      case 'diagnostic':
        return addEntry({ type: 'diagnostic', text: event.text });
    }
  }

  return {
    onEvent,
    add: addEntry,
    /** Adds a mask for the agent's secrets, which it may have written to a file that `verify` or the diff prints. */
    addMask: (mask: (text: string) => string): void => void masks.push(mask),
    /** The diff is written last, and has a separate size limit. */
    setDiff(newDiff: Diff) {
      diff = newDiff;
    },
    /** Flushes the buffered entries. */
    end() {
      flushText();
      flushCalls();
      if (omittedCount > 0) write({ time: Date.now(), type: 'omitted', count: omittedCount });
      for (const { entry } of tail) write(entry);
      if (diff?.text) write({ time: Date.now(), type: 'diff', ...diff, text: applyMasks(diff.text) });
    },
  };
}

function toCallFields(tool: ToolCall) {
  const input = isTooDeep(tool.input) ? '…' : JSON.stringify(tool.input);
  return { call: formatToolCall(tool), kind: tool.kind, input };
}

function truncateMiddle(text: string, maxLength: number): string {
  return text.length <= maxLength ? text : `${text.slice(0, maxLength / 2)}\n…\n${text.slice(-maxLength / 2)}`;
}
