import de from '../fixtures/de.json' with { type: 'json' };
import en from '../fixtures/en.json' with { type: 'json' };
import es from '../fixtures/es.json' with { type: 'json' };
import ja from '../fixtures/ja.json' with { type: 'json' };
import sr from '../fixtures/sr.json' with { type: 'json' };
import type { InvariantContext, Invariants } from './invariant-context.ts';

const fixtures = { en, sr, ja, es, de };

export type Language = keyof typeof fixtures;
export type Fixture = (typeof fixtures)[Language] & { language: Language };

/** Creates one invariant per language, named `NAME/LANGUAGE`. */
export function createLanguageInvariants(
  name: string,
  check: (fixture: Fixture, context: InvariantContext) => Promise<void> | void,
): Invariants {
  return Object.fromEntries(
    (Object.keys(fixtures) as Language[]).map((language) => [
      `${name}/${language}`,
      (context) => check({ ...fixtures[language], language }, context),
    ]),
  );
}
