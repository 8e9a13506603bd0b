import { createTranslator } from '@llmorch/i18n';
import { expect, it } from 'vitest';
import '../src/messages.ts';
import { runCli, traceLoadedModules, writeTempFile } from './command-line.ts';

const getHelpHeading = (locale: string) => `llmorch: ${createTranslator(locale).t('help.about')}`;

it.concurrent.each([
  [['--locale', 'tr'], { LC_ALL: 'ja_JP.UTF-8', LC_MESSAGES: 'es_ES', LANG: 'de_DE' }, 'tr'],
  [[], { LC_ALL: 'ja_JP.UTF-8', LC_MESSAGES: 'es_ES', LANG: 'de_DE' }, 'ja'],
  [[], { LC_ALL: '', LC_MESSAGES: 'es_ES', LANG: 'de_DE' }, 'es'],
  [[], { LANG: 'sr_RS.UTF-8' }, 'sr'],
  [[], { LC_ALL: 'C', LANG: 'de_DE' }, 'en'],
  [['--locale=fr'], { LANG: 'de_DE' }, 'en'],
])('with flags %j and environment %j uses locale %s', async (flags, env, language) => {
  const { stdout } = await runCli([...flags, '--help'], { env });
  expect(stdout.split('\n')[0]).toBe(getHelpHeading(language));
});

it('translates an agent error, and keeps code and messageId in JSON', async () => {
  const agent = { adapter: 'pipe', command: 'node', args: ['-e', 'process.exit(3)'] };
  const config = writeTempFile('config.json', { allowedBinaries: ['node'], providers: [agent] });
  const { stdout } = await runCli(['run', 'Hallo', '--json', '--config', config, '--locale', 'de']);
  expect(JSON.parse(stdout).error).toMatchObject({
    code: 'crashed',
    messageId: 'agent.exitedSilently',
    message: 'pipe wurde unerwartet beendet (exit 3) und nannte keinen Grund. Führen Sie "llmorch doctor" aus.',
  });
});

it('translates usage errors', async () => {
  const { stderr } = await runCli(['run', '--locale', 'es', '--nada']);
  expect(stderr).toBe('llmorch: --nada no es una opción de "llmorch run". Vea "llmorch run --help".');
});

it('loads no translations if the locale is English', async () => {
  async function countTranslations(LANG: string) {
    const { code } = await traceLoadedModules(['run', '--help'], { LANG });
    // The value of a translation is an array, and that of the English message is a string.
    return code.match(/["']doctor\.notReady["']: \[/g)?.length ?? 0;
  }
  expect(await countTranslations('en_US.UTF-8')).toBe(0);
  expect(await countTranslations('de_DE.UTF-8')).toBeGreaterThan(0);
});
