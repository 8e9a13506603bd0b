import { raceWithAbort } from '@llmorch/runtime';
import { describe, expect, it, vi } from 'vitest';
import { LlmorchError } from './error.ts';
import { createLookupTranslator, type Wording } from './message.ts';
import { message } from './messages.ts';

const error = new LlmorchError('quota_exhausted', message('turn.empty', { provider: 'work' }), {
  provider: 'work',
  retryAt: new Date(1000),
});

describe('LlmorchError', () => {
  it('is recognised by another copy of the package', async () => {
    vi.resetModules();
    const copy = await import('./error.ts');
    expect(copy.LlmorchError).not.toBe(LlmorchError);
    expect(error instanceof copy.LlmorchError).toBe(true);
    expect(new Error('other') instanceof copy.LlmorchError).toBe(false);
  });

  it('round-trips through JSON', () => {
    expect(LlmorchError.fromJSON(JSON.parse(JSON.stringify(error)))).toMatchObject({
      code: 'quota_exhausted',
      message: error.message,
      messageId: 'turn.empty',
      retryAt: new Date(1000),
    });
  });

  it('is immutable: with and translated return copies', () => {
    const german = createLookupTranslator('de', (id) =>
      new Map<string, Wording>(Object.entries({ 'turn.empty': '{provider} schweigt.' })).get(id),
    );
    const copy = error.with({ text: 'x' }).translated(german);
    expect(copy).toMatchObject({ message: 'work schweigt.', text: 'x', provider: 'work' });
    expect(error.text).toBeUndefined();
    expect(error.message).toMatch(/^work finished with an empty answer/);
  });
});

describe('a translator', () => {
  const { t } = createLookupTranslator('en', (id) =>
    new Map<string, Wording>(
      Object.entries({
        outer: 'Got: {inner}',
        files: { one: '{count} file', other: '{count} files' },
      }),
    ).get(id),
  );

  it('formats nested messages and plurals', () => {
    expect(t('outer', { inner: { id: 'files', params: { count: 1 } } })).toBe('Got: 1 file');
  });

  it('treats a parameter as text', () => {
    expect(t('outer', { inner: '{inner} $& $1' })).toBe('Got: {inner} $& $1');
  });

  it('returns the id of an unknown message', () => {
    expect(t('constructor')).toBe('constructor');
  });
});

it('rejects aborted work as cancelled, with the reason as its cause', async () => {
  const waiting = raceWithAbort(new Promise(() => {}), AbortSignal.abort('enough'));
  await expect(waiting).rejects.toMatchObject({ code: 'cancelled', cause: 'enough' });
});
