import type { Message } from '@llmorch/protocol';
import cliTruncate from 'cli-truncate';
import { createLogUpdate } from 'log-update';
import type { Output } from '../output.ts';

const REFRESH_INTERVAL_MS = 250;

/** Periodically redraws status lines at the bottom of the terminal, below the log output. */
export function startLiveView(renderLines: (width: number, height: number) => string[], output: Output) {
  const { stderr } = process;
  // Hiding the cursor would install signal handlers, and SIGKILL would leave it hidden.
  const update = createLogUpdate(stderr, { showCursor: true });

  function redrawView(): void {
    const [width, height] = [(stderr.columns || 80) - 1, Math.max(1, (stderr.rows || 24) - 2)];
    const lines = renderLines(width, height).slice(0, height);
    update(lines.map((line) => cliTruncate(line, width)).join('\n'));
  }

  const timer = setInterval(redrawView, REFRESH_INTERVAL_MS);
  process.once('exit', update.clear);
  redrawView();
  return {
    logMessage(content: Message | string): void {
      update.clear();
      output.logMessage(content);
      redrawView();
    },
    close(): void {
      clearInterval(timer);
      process.off('exit', update.clear);
      update.clear();
    },
  };
}
