/** A Markdown code block. An unclosed block extends to the end of the text. */
export interface Fence {
  start: number;
  end: number;
  /** The lowercase language tag, or an empty string if there is none. */
  language: string;
  body: string;
}

const MARKER = /(?<![`~])(`{3,}|~{3,})([\w+#-]*)(?![\w+#-])([^\n`~]*)(?=\n|$)/g;
const AT_LINE_START = /(?<=(?:^|\n)[ \t]*)/y;

export function findFences(text: string): Fence[] {
  const fences: Fence[] = [];
  let openFence: { start: number; marker: string; language: string } | undefined;
  const closeFence = ({ start, marker, language }: NonNullable<typeof openFence>, bodyEnd: number, end: number) => {
    const body = text.slice(start + marker.length + language.length, bodyEnd).trim();
    fences.push({ start, end, language, body });
  };

  for (const { index, 0: line, 1: marker = '', 2: language = '', 3: rest = '' } of text.matchAll(MARKER)) {
    const endsLine = rest.trim() === '';
    if (!openFence) {
      AT_LINE_START.lastIndex = index;
      // Models also open a fence at the end of a sentence.
      const isOpeningMarker = (language && endsLine) || AT_LINE_START.test(text);
      if (isOpeningMarker) openFence = { start: index, marker, language: language.toLowerCase() };
    } else if (!language && endsLine && marker.startsWith(openFence.marker)) {
      closeFence(openFence, index, index + line.length);
      openFence = undefined;
    }
  }
  if (openFence) closeFence(openFence, text.length, text.length);
  return fences;
}

export function removeFences(text: string, fences: readonly Fence[]): string {
  const precedingSegments = fences.map(({ start }, index) => text.slice(fences[index - 1]?.end ?? 0, start));
  return (precedingSegments.join('') + text.slice(fences.at(-1)?.end ?? 0)).trim();
}
