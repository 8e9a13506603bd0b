import fs from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { followInstructions, isSmallFile } from '@llmorch/adapter-base';
import { isWithin, tryRealPath } from '@llmorch/runtime';
import { getMirrorDirectory } from './user-config.ts';

export const CLAUDE_INSTRUCTION_FILES = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'];
const IMPORT_PATTERN = /(?<=^|\s)@(\S+)/g;
/** Matches an import that points outside the rules directory. A word joiner after `@` makes the CLI ignore it. */
const EXTERNAL_IMPORT_PATTERN = /@(?=[/~]|[^\s@]*\.\.\/)/g;

export const getInstructionsDirectory = (tempDirectory: string) => join(tempDirectory, 'instructions');

/**
 * Copies the instruction files of `cwd` into `tempDirectory`. With project settings disabled, the CLI skips them, but
 * it reads the rules of an `--add-dir` directory at the start of a conversation and after each compaction.
 */
export function copyInstructions(tempDirectory: string, cwd: string): void {
  const rulesDirectory = join(getInstructionsDirectory(tempDirectory), '.claude', 'rules');
  fs.mkdirSync(rulesDirectory, { recursive: true });
  for (const name of fs.readdirSync(rulesDirectory)) fs.unlinkSync(join(rulesDirectory, name));

  // The home directory is often an ancestor of `cwd`, and the CLI already loads the user's `CLAUDE.md`.
  const userInstructionFile = tryRealPath(join(getMirrorDirectory(tempDirectory), 'CLAUDE.md'));
  const texts = [...listAncestors(cwd), cwd].flatMap((directory) => {
    const files = listInstructionFiles(directory).filter((file) => file !== userInstructionFile);
    const rules = directory === cwd ? listRuleFiles(join(cwd, '.claude', 'rules'), cwd) : [];
    return readWithImports([...files, ...rules], directory);
  });
  for (const [index, text] of texts.entries()) {
    const name = `${String(index).padStart(4, '0')}.md`;
    fs.writeFileSync(join(rulesDirectory, name), text.replace(EXTERNAL_IMPORT_PATTERN, '@\u2060'));
  }
}

function listRuleFiles(directory: string, cwd: string): string[] {
  if (!fs.existsSync(join(directory, sep))) return [];
  return fs.readdirSync(directory, { withFileTypes: true }).flatMap((entry) => {
    const path = join(directory, entry.name);
    if (entry.isDirectory()) return isWithin(cwd, tryRealPath(path) ?? '') ? listRuleFiles(path, cwd) : [];
    return (entry.name.endsWith('.md') && followInstructions(path, cwd)) || [];
  });
}

/** The reader returns the instructions of the subdirectories that contain `file`, once for each `subagentId`. */
export function createNestedInstructionsReader(cwd: string) {
  const visited = new Set<string>();
  return (file: string, subagentId: string | undefined) => {
    const path = tryRealPath(resolve(cwd, file));
    const texts: string[] = [];
    for (const directory of path && isWithin(cwd, path) ? listAncestors(path) : []) {
      if (directory.length <= cwd.length || visited.has(subagentId + directory)) continue;
      visited.add(subagentId + directory);
      texts.push(...readWithImports(listInstructionFiles(directory, cwd), cwd));
    }
    return texts.join('\n\n') || undefined;
  };
}

/** Reads `entryFiles` and their transitive imports, limited to the project that contains `directory`. */
function readWithImports(entryFiles: readonly string[], directory: string): string[] {
  const files = new Set(entryFiles);
  const texts: string[] = [];
  for (const file of files) {
    const text = readSmallFile(file);
    if (!text) continue;
    texts.push(`Instructions from ${file}:\n\n${text}`);
    for (const [, path = ''] of text.matchAll(IMPORT_PATTERN)) {
      const imported = followInstructions(resolve(dirname(file), path), directory);
      if (imported) files.add(imported);
    }
  }
  return texts;
}

/** Returns `undefined` if `path` is unreadable. The CLI skips such files too. */
function readSmallFile(path: string): string | undefined {
  try {
    return isSmallFile(path) ? fs.readFileSync(path, 'utf8') : undefined;
  } catch {
    return undefined;
  }
}

function listInstructionFiles(directory: string, project = directory): string[] {
  const resolveFile = (name: string) => followInstructions(join(directory, name), project) ?? [];
  const claudeFiles = CLAUDE_INSTRUCTION_FILES.flatMap(resolveFile);
  return claudeFiles.length > 0 ? claudeFiles : ['AGENTS.md'].flatMap(resolveFile);
}

/** Returns the ancestor directories of `path`, outermost first, excluding the filesystem root. */
export function listAncestors(path: string): string[] {
  const parent = dirname(path);
  return parent === dirname(parent) ? [] : [...listAncestors(parent), parent];
}
