const TOKEN = /\\.|\$\(|\d?>&\d?|&>|[^\\$'"`();&|>#\n]+|./sy;
/** The body of a here-document is data, unless it contains a command substitution. */
const HERE_DOCUMENT = /(<<-?[ \t]*(['"]?)(\w+)\2[^\n]*)(\n.*?)??\n\t*\3(?=\n|$)/gs;
const KEYWORDS = /^(?:(?:if|then|elif|else|fi|while|until|do|done|esac|time|[!{}])(?:\s+|$))+/;
const IGNORED_COMMAND = /^(?:(?:cd|for|case)(?:\s|$)|$)/;

/** Returns each simple command in `line`, including those in substitutions. The CLI matches its rules against these. */
export function parseSimpleCommands(line: string): string[] {
  const text = line.replace(HERE_DOCUMENT, (match, head, quote, _end, body = '') =>
    quote || !/\$\(|`/.test(body) ? head : match,
  );
  const commands: string[] = [];
  let index = 0;

  function parseList(terminator?: string): void {
    let start = index;
    let isQuoted = false;
    const findNextIndex = (character: string) =>
      text.includes(character, index) ? text.indexOf(character, index) : text.length;
    const endCommand = (end: number) => {
      commands.push(text.slice(start, end));
      start = index;
    };
    while (index < text.length) {
      const tokenStart = index;
      TOKEN.lastIndex = index;
      const [token = ''] = TOKEN.exec(text) ?? [];
      index += token.length;
      if (token === terminator && (!isQuoted || token === '`')) return endCommand(tokenStart);
      if (token === '$(' || token === '`') parseList(token === '`' ? token : ')');
      else if (token === '"') isQuoted = !isQuoted;
      else if (isQuoted) continue;
      else if (token === "'") index = findNextIndex("'") + 1;
      else if (token === '#' && !text[tokenStart - 1]?.trim()) index = findNextIndex('\n');
      else if (token === '(') parseList(')');
      if (/^[;&|\n()]$/.test(token) || (token === '#' && index > tokenStart + 1)) isQuoted || endCommand(tokenStart);
    }
    endCommand(index);
  }

  parseList();
  return commands
    .map((command) => command.trim().replace(KEYWORDS, ''))
    .filter((command) => !IGNORED_COMMAND.test(command));
}
