import { processTable } from './platform.ts';

const MARKER_NAME_PATTERN = /LLMORCH_OWNER_[0-9a-f]{16}/g;

/** Counts the llmorch ancestor processes. Also reads ancestors' environments, since some CLIs clear a child's. */
export async function getNestingDepth(): Promise<number> {
  const environmentStrings = Object.keys(process.env);
  let entry = await processTable.get(process.ppid);
  while (entry && entry.pid > 1) {
    environmentStrings.push(entry.readEnvironment());
    entry = await processTable.get(entry.parentPid);
  }
  return new Set(environmentStrings.join(' ').match(MARKER_NAME_PATTERN)).size;
}
