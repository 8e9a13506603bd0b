import assert from 'node:assert/strict';
import { createTranslator, noopTranslator } from '@llmorch/i18n';
import { createLanguageInvariants } from '../fixtures.ts';
import type { Invariants } from '../invariant-context.ts';

export const translators: Invariants = {
  ...createLanguageInvariants('i18n/plurals', ({ language, workerCounts }) => {
    const { t } = createTranslator(language);
    for (const [count, expectedText] of Object.entries(workerCounts)) {
      assert.equal(t('queue.workers', { count: Number(count) }), expectedText);
    }
  }),

  ...createLanguageInvariants('i18n/errors-use-the-injected-translator', async ({ language, emptyPrompt }, context) => {
    const translated = context.createOrchestrator([{}], { translator: createTranslator(language) });
    const verbatim = context.createOrchestrator([{}], { translator: noopTranslator });
    await assert.rejects(translated.run(''), { code: 'invalid_input', message: emptyPrompt });
    await assert.rejects(verbatim.run(''), { code: 'invalid_input', message: 'task.emptyPrompt' });
  }),

  'i18n/a-missing-message-shows-its-id'() {
    const { t } = createTranslator({ locale: 'fr', bundles: { fr: { 'doctor.yes': 'oui' } } });
    assert.deepEqual([t('doctor.yes'), t('doctor.no')], ['oui', 'doctor.no']);
  },
};
