export { createFormatter, escapeControlCharacters, type Formatter, UNSAFE_CHARACTERS } from './format/formatter.ts';
export { alignColumns, toSingleLine } from './format/layout.ts';
export { createTruncatedList, describeDeniedCalls, formatOverflow, MAX_LIST_ITEMS } from './format/lists.ts';
export { formatAmount, formatDuration, formatNumber, formatUsage } from './format/numbers.ts';
