import { setMaxListeners } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { createAbortError, formatDuration, getErrorMessage, LlmorchError, limits } from '@llmorch/protocol';
import { rejectUnknownKeys, toJsonLine } from '@llmorch/runtime';
import { createLineSplitter } from './line-splitter.ts';
import { message } from './messages.ts';
import { type JsonObject, type LineReader, readLine } from './read-line.ts';

export interface ChannelOptions {
  /** The byte stream from the peer. */
  input: Readable;
  output: Writable;
  /** Default: 32 MiB. A longer line closes the channel with `response_too_large`. */
  maxLineBytes?: number;
  /** Called with any input that is not a JSON object. */
  onNoise?(text: string): void;
  /** Returns the error to close the channel with when a stream ends. Default: a generic `closed` error. */
  getCloseReason?(): Promise<LlmorchError>;
}

/** Newline-delimited JSON objects in both directions. Read with either `listen` or `receive`. */
export interface Channel extends AsyncDisposable {
  /** Aborts when the channel closes, with an `LlmorchError` as its reason. */
  readonly closed: AbortSignal;
  /** Resolves when `message` has been written to `output`, so awaiting it applies backpressure. */
  send(message: object): Promise<void>;
  /** Sends `message` without waiting. A write error closes the channel. */
  post(message: object): void;
  /** Calls `listener` with each message. If it throws, the channel closes with a `protocol` error. */
  listen(listener: (message: JsonObject) => void): void;
  /** Resolves with the next message. Reads `input` on demand. An aborted or timed-out call loses no message. */
  receive(options?: { signal?: AbortSignal; timeoutMs?: number }): Promise<JsonObject>;
  /** Treats `input` as ended. Use it for a pipe that another process still holds open. */
  endInput(): void;
  /** Stops reading. The caller remains responsible for ending the streams. */
  close(reason?: LlmorchError): void;
}

const OPTION_KEYS = { input: true, output: true, maxLineBytes: true, onNoise: true, getCloseReason: true } as const;

export function openChannel(options: ChannelOptions): Channel {
  rejectUnknownKeys(options, OPTION_KEYS, 'openChannel');
  const { input, output, maxLineBytes = limits.lineBytes, onNoise = () => {}, getCloseReason } = options;
  const closeController = new AbortController();
  const closed = closeController.signal;
  // Every pending operation adds an abort listener to `closed`.
  setMaxListeners(0, closed);
  const pendingReceives = new Set<(message: JsonObject) => void>();
  const pendingSends = new Set<(error: LlmorchError) => void>();
  let listener: ((message: JsonObject) => void) | undefined;
  let buffer: JsonObject[] = [];
  let readIndex = 0;

  const lineReader: LineReader = {
    onNoise,
    onMessage(received) {
      if (listener) return listener(received);
      const [resolveReceive] = pendingReceives;
      if (resolveReceive) return resolveReceive(received);
      if (buffer.push(received) === 1) input.pause();
    },
  };
  const lineSplitter = createLineSplitter(maxLineBytes, (line) => readLine(line, lineReader));

  function closeChannel(reason = new LlmorchError('closed', message('wire.closed'))): void {
    // Discard further input, so that the peer never blocks on a full pipe.
    input.off('data', onData).resume();
    closeController.abort(reason);
    for (const reject of pendingSends) reject(closed.reason);
  }

  function runOrClose(callback: () => void): void {
    try {
      callback();
    } catch (cause) {
      if (cause instanceof LlmorchError) return closeChannel(cause);
      const problem = getErrorMessage(cause);
      closeChannel(new LlmorchError('protocol', message('wire.malformed', { problem }), { cause }));
    }
  }

  function onData(chunk: Buffer): void {
    runOrClose(() => lineSplitter.push(chunk));
  }

  function onStreamEnd(): void {
    if (getCloseReason) void getCloseReason().then(closeChannel);
    else closeChannel();
  }

  function endInput(): void {
    if (closed.aborted) return;
    runOrClose(lineSplitter.end);
    onStreamEnd();
  }

  function sendMessage(outgoing: object): Promise<void> {
    return new Promise((resolve, reject) => {
      closed.throwIfAborted();
      const line = toJsonLine(outgoing);
      pendingSends.add(reject);
      output.write(line, (error) => {
        if (error) return;
        pendingSends.delete(reject);
        resolve();
      });
    });
  }

  async function receiveMessage(receiveOptions: { signal?: AbortSignal; timeoutMs?: number } = {}) {
    const { signal, timeoutMs } = rejectUnknownKeys(receiveOptions, { signal: true, timeoutMs: true }, 'receive');
    if (signal?.aborted) throw createAbortError(signal);
    const buffered = buffer[readIndex];
    if (buffered) {
      if (++readIndex === buffer.length) [buffer, readIndex] = [[], 0];
      return buffered;
    }
    closed.throwIfAborted();
    input.resume();
    return new Promise<JsonObject>((resolve, reject) => {
      // Unregisters synchronously, so that a rejected call cannot consume a later message.
      function settleReceive(outcome: JsonObject | LlmorchError): void {
        pendingReceives.delete(settleReceive);
        clearTimeout(timer);
        for (const source of [signal, closed]) source?.removeEventListener('abort', onAbort);
        if (outcome instanceof LlmorchError) reject(outcome);
        else resolve(outcome);
      }
      const onAbort = () => settleReceive(createAbortError(signal?.aborted ? signal : closed));
      const onTimeout = (durationMs: number) =>
        settleReceive(new LlmorchError('timeout', message('wire.timeout', { duration: formatDuration(durationMs) })));
      const timer = timeoutMs === undefined ? undefined : setTimeout(onTimeout, timeoutMs, timeoutMs);
      pendingReceives.add(settleReceive);
      for (const source of [signal, closed]) source?.addEventListener('abort', onAbort);
    });
  }

  input.on('data', onData).on('end', endInput).on('error', endInput).on('close', endInput);
  output.on('error', onStreamEnd);

  return {
    closed,
    send: sendMessage,
    post: (outgoing) => void sendMessage(outgoing).catch(() => {}),
    listen(newListener) {
      listener = newListener;
      runOrClose(() => {
        for (const received of buffer.splice(readIndex)) newListener(received);
      });
      input.resume();
    },
    receive: receiveMessage,
    endInput,
    close: closeChannel,
    [Symbol.asyncDispose]: async () => closeChannel(),
  };
}
