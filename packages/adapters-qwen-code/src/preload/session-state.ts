// Per-session state that the adapter passes to the preload, as a JSON file in the process's temp directory.
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

export interface PreloadSessionState {
  /** The names of the built-in tools to declare to the model. */
  readonly tools: readonly string[];
  /** The launcher path of each allowed command that has not ended, by tool call id. */
  readonly launchers: Record<string, string>;
  /** The paths to exclude from each allowed search that has not ended, by tool call id. */
  readonly hiddenPaths: Record<string, readonly string[]>;
}

export const getStatePath = (tempDirectory: string, sessionId: string) =>
  join(tempDirectory, `${basename(sessionId)}.session.json`);

export type StateReader = (sessionId: string) => PreloadSessionState | undefined;

export function createStateReader(tempDirectory: string): StateReader {
  return (sessionId) => {
    const path = getStatePath(tempDirectory, sessionId);
    return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
  };
}
