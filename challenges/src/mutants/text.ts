import { Transform } from 'node:stream';
import { createMutantFactory, overrideMembers } from './mutant.ts';

const createParserMutant = createMutantFactory<typeof import('@llmorch/parser')>('parser');
const createPipeMutant = createMutantFactory<typeof import('@llmorch/transport-pipe')>('transport-pipe');
const createI18nMutant = createMutantFactory<typeof import('@llmorch/i18n')>('i18n');
const createOrchestratorMutant = createMutantFactory<typeof import('@llmorch/orchestrator')>('orchestrator');

export const text = [
  createParserMutant(
    'json-ends-at-the-first-brace',
    'parser/finds-json-in-prose',
    'extractJson',
    (extract) => (text) => extract(text.slice(0, text.lastIndexOf('}'))),
  ),
  createParserMutant(
    'first-fence-wins',
    'parser/takes-the-last-fence',
    'extractJson',
    (extract) => (text) => extract(text.split('```', 2).join('```')),
  ),
  createParserMutant(
    'partial-json-is-accepted',
    'parser/rejects-truncated-json',
    'extractJson',
    (extract) => (text) => extract(text) ?? extract(text.slice(text.indexOf('{') + 1)),
  ),
  createParserMutant('actions-are-dropped', 'parser/reads-actions', 'parseResponse', (parse) => (text) => ({
    ...parse(text),
    actions: [],
  })),
  createParserMutant(
    'parser-counts-characters',
    'parser/limits-input-size-in-bytes',
    'extractJson',
    (extract) => (text) => extract(text.length < 2 ** 20 ? text.slice(0, 1000) : text),
  ),

  createPipeMutant(
    'chunks-are-decoded-separately',
    'pipe/round-trip-byte-by-byte',
    'openChannel',
    (open) => (options) => {
      const decoder = new Transform({ transform: (chunk, _, done) => done(null, String(chunk)) });
      return open({ ...options, input: options.input.pipe(decoder) });
    },
  ),
  createPipeMutant(
    'non-json-output-is-dropped',
    'pipe/non-json-output-drops-no-message',
    'openChannel',
    (open) => (options) => open({ ...options, onNoise() {} }),
  ),
  createPipeMutant(
    'line-length-is-unlimited',
    'pipe/limits-line-length',
    'openChannel',
    (open) => (options) => open({ ...options, maxLineBytes: 2 ** 30 }),
  ),
  createPipeMutant('replies-match-in-order', 'pipe/matches-replies-by-id', 'openJsonRpc', (open) => (...args) => {
    const rpc = open(...args);
    const pendingResolvers: ((reply: unknown) => void)[] = [];
    return overrideMembers(rpc, {
      request: (...request) =>
        new Promise((resolve) => {
          pendingResolvers.push(resolve);
          void rpc.request(...request).then((reply) => pendingResolvers.shift()?.(reply));
        }),
    });
  }),

  createI18nMutant('every-count-is-one', 'i18n/plurals', 'createTranslator', (create) => (options) => ({
    t: (id, params) => create(options).t(id, { ...params, count: 1 }),
  })),
  createI18nMutant(
    'missing-messages-fall-back-to-german',
    'i18n/a-missing-message-shows-its-id',
    'createTranslator',
    (create) => (options) => ({
      t: (id) => create(create(options).t(id) === id ? 'de' : options).t(id),
    }),
  ),
  createOrchestratorMutant(
    'the-translator-is-ignored',
    'i18n/errors-use-the-injected-translator',
    'createOrchestrator',
    (create) => (options) => create({ ...options, translator: undefined }),
  ),
];
