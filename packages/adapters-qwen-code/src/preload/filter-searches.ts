// A search covers a whole directory, including files that the task may not read. This removes their matches.
import { resolve } from 'node:path';
import { isWithin, tryRealPath } from '@llmorch/runtime/paths';
import { importPrototype } from './import-prototype.ts';
import type { StateReader } from './session-state.ts';

type Matches = { filePath: string }[];

interface SearchInvocation {
  readonly config: { getSessionId(): string };
  performGrepSearch?(options: { path: string }): Promise<Matches | { matches: Matches }>;
  performRipgrepSearch?(options: object): Promise<{ stdout: string }>;
}

interface SearchTool {
  createInvocation(input: unknown): SearchInvocation;
}

export async function filterSearches(entryPoint: string, readState: StateReader): Promise<void> {
  for (const [moduleName, className] of Object.entries({ grep: 'GrepTool', ripGrep: 'RipGrepTool' })) {
    const tool = await importPrototype<SearchTool>(entryPoint, moduleName, className);
    const { createInvocation } = tool;
    tool.createInvocation = function (input) {
      return filterSearchResults(createInvocation.call(this, input), readState);
    };
  }
}

function filterSearchResults(search: SearchInvocation, readState: StateReader): SearchInvocation {
  const grep = search.performGrepSearch?.bind(search);
  const ripgrep = search.performRipgrepSearch?.bind(search);
  if (!grep && !ripgrep) throw new Error('This tool is not available. Search with a command.');

  function filterVisible<Item>(items: Item[], getPath: (item: Item) => string | undefined): Item[] {
    const hiddenPaths = Object.values(readState(search.config.getSessionId())?.hiddenPaths ?? {}).flat();
    if (hiddenPaths.length === 0) return items;
    return items.filter((item) => {
      const path = getPath(item);
      const realPath = path && tryRealPath(path);
      return realPath && !hiddenPaths.some((hiddenPath) => isWithin(hiddenPath, realPath));
    });
  }

  if (grep) {
    search.performGrepSearch = async (options) => {
      const result = await grep(options);
      const filterMatches = (matches: Matches) =>
        filterVisible(matches, ({ filePath }) => resolve(options.path, `${filePath}`));
      return Array.isArray(result) ? filterMatches(result) : { ...result, matches: filterMatches(result.matches) };
    };
  }
  if (ripgrep) {
    search.performRipgrepSearch = async (options) => {
      const result = await ripgrep(options);
      const lines = filterVisible(result.stdout.split('\n'), (line) =>
        line.endsWith('}}') ? JSON.parse(line).data.path?.text : undefined,
      );
      return { ...result, stdout: lines.join('\n') };
    };
  }
  return search;
}
