import { fstatSync } from 'node:fs';
import { Readable } from 'node:stream';
import { readText } from '@llmorch/config';
import { createInputError, limits, type Message } from '@llmorch/protocol';
import { message as commonMessage } from '../messages.ts';
import { message } from './messages.ts';

/** The idle time after which input from a socket is treated as complete. */
const SOCKET_IDLE_TIMEOUT_MS = { beforeData: 20, afterData: 500 };
const WARNING_DELAY_MS = 3000;

/** Reads the prompt: the command-line argument followed by the text on stdin. */
export interface PromptReader extends Disposable {
  read(): Promise<string>;
  /** Calls `listener` if stdin receives data after `read` has resolved. The next `read` returns the full prompt. */
  onLateInput(listener: () => void): void;
}

export function openPrompt(argument: string | undefined, onNotice: (warning: Message) => void): PromptReader {
  const promptArgument = argument === '-' ? undefined : argument;
  const stdinType = getStdinType();
  // With Node.js `spawn`, stdin is a socket that the parent process may never close.
  const canStayOpen = stdinType === 'socket' && promptArgument !== undefined;
  const tooLargeError = createInputError(commonMessage('usage.stdinTooLarge', { limit: limits.promptBytes }));
  const chunks: Buffer[] = [];
  let byteCount = 0;
  let hasEnded = stdinType === 'none';
  let onChange = () => {};

  if (!hasEnded) {
    const onEnd = () => {
      hasEnded = true;
      onChange();
    };
    process.stdin.on('end', onEnd).on('error', onEnd);
    process.stdin.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      byteCount += chunk.length;
      if (byteCount > limits.promptBytes) process.stdin.destroy();
      if (byteCount > limits.promptBytes) onEnd();
      else onChange();
    });
  }

  function waitForInput(): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    return new Promise<void>((resolve) => {
      onChange = () => {
        clearTimeout(timer);
        const previousByteCount = byteCount;
        // `setImmediate` runs after the I/O poll phase, so pending input is read even if the event loop was blocked.
        const resolvePromptIfIdle = () => setImmediate(() => byteCount === previousByteCount && resolve());
        if (hasEnded) resolve();
        else if (canStayOpen)
          timer = setTimeout(
            resolvePromptIfIdle,
            byteCount > 0 ? SOCKET_IDLE_TIMEOUT_MS.afterData : SOCKET_IDLE_TIMEOUT_MS.beforeData,
          );
        else if (byteCount === 0) timer = setTimeout(onNotice, WARNING_DELAY_MS, message('run.waitingForStdin'));
      };
      onChange();
    }).finally(() => clearTimeout(timer));
  }

  let consumedByteCount = 0;
  return {
    async read() {
      await waitForInput();
      onChange = () => {};
      consumedByteCount = byteCount;
      const stdinText =
        byteCount > 0 ? await readText(Readable.from([...chunks]), 'stdin', limits.promptBytes, tooLargeError) : '';
      if (promptArgument === undefined && !stdinText.trim()) throw createInputError(commonMessage('usage.noPrompt'));
      return [promptArgument, stdinText.trim() && stdinText].filter(Boolean).join('\n\n');
    },
    onLateInput(listener) {
      onChange = () => byteCount > consumedByteCount && listener();
      onChange();
    },
    [Symbol.dispose]() {
      if (stdinType !== 'none') process.stdin.destroy();
    },
  };
}

function getStdinType(): 'none' | 'socket' | 'stream' {
  const stats = fstatSync(0);
  if (stats.isSocket()) return 'socket';
  // Terminals and /dev/null are character devices.
  return stats.isCharacterDevice() || stats.isDirectory() ? 'none' : 'stream';
}
