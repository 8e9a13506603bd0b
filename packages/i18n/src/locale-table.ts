import type { Wording } from '@llmorch/protocol';

/**
 * The translations of one locale, by message id. `englishHash` identifies the English text that was translated, so a
 * test fails when that text changes.
 */
export type LocaleTable = Readonly<Record<string, readonly [englishHash: string, translation: Wording]>>;
