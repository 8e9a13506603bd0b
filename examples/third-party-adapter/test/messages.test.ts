import { fileURLToPath } from 'node:url';
import { createTranslator } from '@llmorch/i18n';
import { createOrchestrator } from '@llmorch/orchestrator';
import { expect, it } from 'vitest';
import parrot from '../src/index.ts';

const command = fileURLToPath(new URL('../parrot.js', import.meta.url));

it.each([
  ['en', 'parrot has no model endpoint. Set PARROT_URL.'],
  ['de', 'parrot hat keinen Modell-Endpunkt. Setzen Sie PARROT_URL.'],
  ['ja', 'parrot has no model endpoint. Set PARROT_URL.'],
])("formats the adapter's error message for locale %s", async (locale, message) => {
  const providers = [parrot({ command, allowedBinaries: [command] })];
  await using agents = createOrchestrator({ providers, translator: createTranslator({ locale }) });
  await expect(agents.run('Hello')).rejects.toMatchObject({ code: 'not_installed', message });
});
