import { sep } from 'node:path';
import { isWithin } from '@llmorch/runtime';

/**
 * Removes the files in `hiddenPaths` or outside `searchPath` from `grep` or `glob` output. The CLI searches outside the
 * sandbox, and searches the whole parent directory if `searchPath` is a file.
 */
export function filterSearchOutput(output: string, searchPath: string, hiddenPaths: readonly string[]): string {
  const isVisible = (path: string) =>
    isWithin(searchPath, path) && !hiddenPaths.some((hiddenPath) => isWithin(hiddenPath, path));
  const visibleLines: string[] = [];
  let isFileVisible = false;
  let hasHiddenFile = false;
  for (const line of output.split('\n')) {
    if (line.startsWith(sep)) {
      isFileVisible = isVisible(line.replace(/:$/, ''));
      hasHiddenFile ||= !isFileVisible;
    }
    if (isFileVisible) visibleLines.push(line);
  }
  // The match count is also removed, because it reveals whether a hidden file contains the pattern.
  return hasHiddenFile ? visibleLines.join('\n').trim() || 'No files found' : output;
}
