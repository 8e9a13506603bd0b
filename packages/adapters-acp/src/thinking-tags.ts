export interface TextSegment {
  readonly type: 'text' | 'thought';
  readonly text: string;
}

const OPENING_TAGS = ['<think>', '<thinking>'];

/** Separates a leading `<think>` block, which some model servers do not parse, from the message text. */
export function createThinkingSplitter() {
  let state: 'start' | 'thought' | 'gap' | 'text' = 'start';
  let closingTag = '';
  let buffer = '';

  function takeSegment(type: TextSegment['type'], length = buffer.length): TextSegment[] {
    const text = buffer.slice(0, length);
    buffer = buffer.slice(length);
    return text ? [{ type, text }] : [];
  }

  function drainBuffer(): TextSegment[] {
    if (state === 'text') return takeSegment('text');
    if (state === 'thought') {
      const closingIndex = buffer.indexOf(closingTag);
      // The closing tag may be split across chunks.
      if (closingIndex < 0) return takeSegment('thought', Math.max(0, buffer.length - closingTag.length));
      const thought = takeSegment('thought', closingIndex);
      [state, buffer] = ['gap', buffer.slice(closingTag.length)];
      return [...thought, ...drainBuffer()];
    }
    const rest = buffer.trimStart();
    const openingTag = state === 'start' ? OPENING_TAGS.find((tag) => rest.startsWith(tag)) : undefined;
    if (openingTag)
      [state, closingTag, buffer] = ['thought', openingTag.replace('<', '</'), rest.slice(openingTag.length)];
    else if (!rest || (state === 'start' && OPENING_TAGS.some((tag) => tag.startsWith(rest)))) return [];
    else [state, buffer] = ['text', state === 'gap' ? rest : buffer];
    return drainBuffer();
  }

  return {
    push(chunk: string): TextSegment[] {
      buffer += chunk;
      return drainBuffer();
    },
    /** Ends the message and returns the buffered text. */
    end(): TextSegment[] {
      const lastSegments = takeSegment(state === 'thought' ? 'thought' : 'text');
      state = 'start';
      return lastSegments;
    },
  };
}
