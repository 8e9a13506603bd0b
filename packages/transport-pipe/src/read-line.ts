export type JsonObject = Record<string, unknown>;

export interface LineReader {
  onMessage(message: JsonObject): void;
  onNoise(text: string): void;
}

// Each failed parse may scan to the end of the line, so the number of failures is bounded.
const MAX_PARSE_FAILURES = 8;

/** Passes the messages in `line` to `reader`. Banners and progress bars may precede a message on the same line. */
export function readLine(line: string, reader: LineReader): void {
  const message = line[0] === '{' ? tryParseJson(line) : undefined;
  if (message) reader.onMessage(message);
  else extractEmbeddedMessages(line, reader);
}

function extractEmbeddedMessages(line: string, reader: LineReader): void {
  const emitNonJsonText = (text: string) => text.trim() && reader.onNoise(text.trim());
  let consumedIndex = 0;
  let failureCount = 0;
  for (const { index } of line.matchAll(/\{\s{0,8}"/g)) {
    // Skip an object that is nested in an extracted or truncated message.
    if (index < consumedIndex || /("\s?:|[[,])\s?$/.test(line.slice(Math.max(consumedIndex, index - 4), index)))
      continue;
    const end = findObjectEnd(line, index);
    const message = tryParseJson(line.slice(index, end));
    if (message) {
      emitNonJsonText(line.slice(consumedIndex, index));
      reader.onMessage(message);
      consumedIndex = end;
    } else if (++failureCount === MAX_PARSE_FAILURES) break;
  }
  emitNonJsonText(line.slice(consumedIndex));
}

function findObjectEnd(line: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let index = start; index < line.length; index++) {
    const character = line[index];
    if (character === '"') inString = !inString;
    else if (inString) index += character === '\\' ? 1 : 0;
    else if (character === '{') depth++;
    else if (character === '}' && --depth === 0) return index + 1;
  }
  return start;
}

function tryParseJson(text: string): JsonObject | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
