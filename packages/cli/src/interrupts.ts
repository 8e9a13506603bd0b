import { constants } from 'node:os';
import { isatty } from 'node:tty';

interface InterruptState {
  /** 128 plus the number of the first signal received, or `undefined` if there was none. */
  readonly exitCode: number | undefined;
}

/**
 * Each SIGINT calls the next of `handlers`. SIGTERM and SIGHUP call all remaining ones. A further signal exits the
 * process immediately, and the watchdog terminates the agents.
 */
export function onInterrupt(...handlers: (() => void)[]): InterruptState {
  return installSignalHandlers(['SIGINT', 'SIGTERM', 'SIGHUP'], handlers);
}

/** Like `onInterrupt`, but ignores SIGHUP if there is no TTY, because Node.js resets the disposition set by `nohup`. */
export function onDaemonInterrupt(...handlers: (() => void)[]): InterruptState {
  if ([0, 1, 2].some(isatty)) return onInterrupt(...handlers);
  process.on('SIGHUP', () => {});
  return installSignalHandlers(['SIGINT', 'SIGTERM'], handlers);
}

function installSignalHandlers(signals: NodeJS.Signals[], handlers: (() => void)[]): InterruptState {
  const state: { exitCode: number | undefined } = { exitCode: undefined };
  for (const signal of signals) {
    process.on(signal, () => {
      state.exitCode ??= 128 + constants.signals[signal];
      if (handlers.length === 0) process.exit(state.exitCode);
      for (const handler of handlers.splice(0, signal === 'SIGINT' ? 1 : handlers.length)) handler();
    });
  }
  return state;
}
