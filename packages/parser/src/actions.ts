import { collectEntries, pickTextFields, removeDuplicates } from './entries.ts';

export interface Action {
  type: string;
  target?: string;
  value?: string;
  /** The value that the model reported, or 0.5 for an action parsed from plain text. */
  confidence?: number;
}

const VERBS_BY_ACTION_TYPE = {
  click: ['click', 'tap', 'press'],
  type: ['type', 'enter', 'input'],
  scroll: ['scroll', 'swipe'],
  navigate: ['navigate', 'go to', 'open'],
};

// A longer line is treated as a paragraph, not an instruction.
const MAX_INSTRUCTION_LENGTH = 300;
const LINE_PREFIX = /^(?:[-*+•] )?(?<step>(?:step )?\d+[.):] )?(?:(?:first|then|next|now|finally|please),? )*/i;
const BACK_OR_HOME = /^(?:(?:go|navigate|press) (?:to )?)?(back|home)$/i;
const COMMAND = new RegExp(`^(${Object.values(VERBS_BY_ACTION_TYPE).flat().join('|')})(?: on| to)? (.+)$`, 'i');
const QUOTED = /["“`]([^"”`]*)["”`]|(?<!\w)'([^']*)'(?!\w)/g;
// Matches declarative sentences, such as "Click handlers are slow" and "Open issues remain".
const STATEMENT = /\b(?:is|are|was|were|has|have|had|does|did|can|will|should|must|remains?|seems?|fails?)\b|[?:]$/i;
// These verbs can also start a noun phrase ("Input validation"), so they require a step number or `EXPLICIT_OBJECT`.
const AMBIGUOUS_VERB = /^(?:type|input|open|press|enter)$/i;
const EXPLICIT_OBJECT = /^(?:["“`'\p{Lu}\d/]|(?:the|a|an|your) |\w+:\/\/)| into /u;

export function extractActionsFromJson(values: readonly unknown[]): Action[] {
  const actions = collectEntries(values, 'actions', (entry) => !('severity' in entry)).flatMap((entry) => {
    const { type, confidence } = entry;
    if (typeof type !== 'string' || type === '') return [];
    return { type, ...pickTextFields(entry, 'target', 'value'), ...(typeof confidence === 'number' && { confidence }) };
  });
  return removeDuplicates(actions, ({ type, target, value }) => [type, target, value]);
}

/** Returns one action for each line that is an English instruction. Repeated steps are not deduplicated. */
export function extractActionsFromLines(lines: readonly string[]): Action[] {
  return lines.flatMap((line) => {
    const action = line.length <= MAX_INSTRUCTION_LENGTH ? parseInstruction(line) : undefined;
    return action ? [{ ...action, confidence: 0.5 }] : [];
  });
}

function parseInstruction(line: string): Action | undefined {
  const prefix = LINE_PREFIX.exec(line);
  const instruction = line.slice(prefix?.[0].length).replace(/[.!]$/, '');
  const destination = BACK_OR_HOME.exec(instruction)?.[1];
  if (destination)
    return prefix?.groups?.step || instruction !== destination ? { type: destination.toLowerCase() } : undefined;

  const [, verb = '', rest = ''] = COMMAND.exec(instruction) ?? [];
  const [type] = Object.entries(VERBS_BY_ACTION_TYPE).find(([, verbs]) => verbs.includes(verb.toLowerCase())) ?? [];
  if (!type) return undefined;
  // Mask quoted text, so that the patterns below ignore its words and punctuation.
  const masked = rest.replace(QUOTED, (quoted) => '_'.repeat(quoted.length));
  const clauseEnd = masked.search(/[.,;](?: |$)|$/);
  if (STATEMENT.test(masked.slice(0, clauseEnd))) return undefined;
  if (AMBIGUOUS_VERB.test(verb) && !prefix?.groups?.step && !EXPLICIT_OBJECT.test(rest)) return undefined;

  const object = rest.slice(0, clauseEnd);
  if (object === '') return undefined;
  if (type !== 'type') return { type, target: stripQuotes(object) };
  const intoMatch = / in(?:to)? /.exec(masked.slice(0, clauseEnd));
  if (!intoMatch) return { type, value: stripQuotes(object) };
  return {
    type,
    target: stripQuotes(object.slice(intoMatch.index + intoMatch[0].length)),
    value: stripQuotes(object.slice(0, intoMatch.index)),
  };
}

function stripQuotes(phrase: string): string {
  const [quoted] = phrase.matchAll(QUOTED);
  return quoted?.[1] ?? quoted?.[2] ?? phrase;
}
