// Matches one token. `special` captures any character that a shell might interpret, such as $, a glob or a single &.
const TOKEN_PATTERN =
  /(?<whitespace>[ \t]+)|(?<stderrRedirect>(?<=[ \t])2>(?:&1|\/dev\/null)(?![^\s;|&]))|(?<operator>&&|\|\|?|;|\n)|'(?<singleQuoted>[^']*)'|"(?<doubleQuoted>(?:[^"\\]|\\.)*)"|\\(?<escaped>[^\n])|(?<unquoted>(?:[\p{L}\p{N}\p{M}_./:=@%+,-]|(?<=\w)[~^])+)|(?<special>.)/gsu;
const SHELL_METACHARACTER = /[&<>$`'"]/;
const MAX_COMMAND_LENGTH = 100_000;

function tokenizeCommandLine(text: string) {
  const commands: string[][] = [[]];
  let word: string | undefined;
  let syntax: string | undefined;
  let isLiteral = true;
  const flushWord = () => {
    if (word !== undefined) commands.at(-1)?.push(word);
    word = undefined;
  };
  for (const { groups = {} } of text.matchAll(TOKEN_PATTERN)) {
    const { stderrRedirect, operator, singleQuoted, doubleQuoted, escaped, unquoted, special } = groups;
    const part = singleQuoted ?? doubleQuoted?.replace(/\\([$`"\\])/g, '$1') ?? escaped ?? unquoted ?? special;
    if (part === undefined) flushWord();
    else word = (word ?? '') + part;
    if (operator) commands.push([]);
    if (special || /[$`!]|\\\n/.test(doubleQuoted?.replace(/\\[^\n]/g, '') ?? '')) isLiteral = false;
    syntax ??= stderrRedirect ?? operator ?? special?.match(SHELL_METACHARACTER)?.[0];
  }
  flushWord();
  return { commands: commands.filter((words) => words.length > 0), syntax, isLiteral };
}

/**
 * Returns the words of each simple command in a pipeline or list, or `undefined` if a POSIX shell might parse or expand
 * `text` differently.
 */
export function parseShellCommands(text: string): string[][] | undefined {
  if (text.length > MAX_COMMAND_LENGTH) return undefined;
  const { commands, isLiteral } = tokenizeCommandLine(text);
  return isLiteral ? commands : undefined;
}

/**
 * Splits `text` into arguments for execution without a shell: quotes group words, and nothing is expanded. `syntax` is
 * the first token that requires a shell, such as a pipe. If it is set, do not execute `words`.
 */
export function splitCommandLine(text: string): { words: string[]; syntax?: string } {
  const { commands, syntax } = tokenizeCommandLine(text);
  return { words: commands.flat(), syntax };
}

/** Quotes and joins `words` so that a POSIX shell parses them unchanged. */
export function quoteShellWords(words: readonly string[]): string {
  return words.map((word) => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`)).join(' ');
}
