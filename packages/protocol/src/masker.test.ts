import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LlmorchError } from './error.ts';
import { createMasker, MASK, mapStrings } from './masker.ts';
import { message } from './messages.ts';
import { findSecrets } from './secrets.ts';

const secret = 'hunter2-hunter2-hunter2';

describe('the masker', () => {
  it('gives the same text under any split, even for secrets that overlap', async () => {
    const createTextArbitrary = (minLength: number, maxLength: number) =>
      fc.string({ unit: fc.constantFrom('a', 'b', '.'), minLength, maxLength });
    await fc.assert(
      fc.property(
        fc.array(createTextArbitrary(2, 6), { maxLength: 3 }),
        fc.array(createTextArbitrary(0, 7)),
        (secrets, chunks) => {
          const masker = createMasker(secrets);
          const stream = masker.stream();
          const streamed = chunks.map((chunk) => stream.push(chunk)).join('') + stream.end();
          expect(streamed).toBe(masker.answer(chunks.join('')));
          for (const maskedSecret of secrets) expect(streamed).not.toContain(maskedSecret);
        },
      ),
    );
  });

  it('buffers only a suffix that may be the prefix of a secret', () => {
    const stream = createMasker([secret]).stream();
    expect([stream.push('a hunt'), stream.push('ress'), stream.push(' hun'), stream.end()]).toEqual([
      'a ',
      'huntress',
      ' ',
      'hun',
    ]);
  });

  it('masks a secret in its JSON and URL encodings', () => {
    const specialSecret = 'pass"word/with+signs';
    const text = `${JSON.stringify({ odd: specialSecret })} ?q=${encodeURIComponent(specialSecret)}`;
    expect(createMasker([specialSecret]).answer(text)).toBe(`{"odd":"${MASK}"} ?q=${MASK}`);
  });

  it.each([
    `sk-ant-${'x'.repeat(30)}`,
    `AIza${'x'.repeat(35)}`,
    `ghp_${'x'.repeat(36)}`,
    'AKIAXXXXXXXXXXXXXXXX',
    secret,
  ])('masks %s in a diagnostic, and leaves it in an answer', (key) => {
    const masker = createMasker([], [secret]);
    expect(masker.diagnostic(`use ${key} now`)).toBe(`use ${MASK} now`);
    expect(masker.answer(`use ${key} now`)).toBe(`use ${key} now`);
  });

  it('masks the password of a URL', () => {
    expect(createMasker([]).diagnostic('redis://me:pw@db:6379/0')).toBe(`redis://me:${MASK}@db:6379/0`);
  });

  it('leaves no secret anywhere in an error', () => {
    const error = new LlmorchError('upstream', message('pool.providerThrew', { provider: 'p', detail: secret }), {
      cause: Object.assign(new Error(secret), { env: { key: secret } }),
      text: secret,
      denied: [{ id: '1', name: 'sh', kind: 'command', command: `echo ${secret}` }],
    });
    const masked = createMasker([secret]).error(error);
    const cause = masked.cause as Error;
    expect(JSON.stringify([masked, masked.stack, cause, cause.stack])).not.toContain(secret);
    expect(masked).toMatchObject({ code: 'upstream', text: MASK, params: { detail: MASK } });
  });

  it('copies only the parts of a value that change', () => {
    const value = { same: { list: ['a'] }, changed: { [secret]: [secret] } };
    const masked = mapStrings(value, createMasker([secret]).answer);
    expect(masked.same).toBe(value.same);
    expect(masked.changed).toEqual({ [MASK]: [MASK] });
  });
});

describe('findSecrets', () => {
  it.each(['GITHUB_TOKEN', 'AWS_SECRET_ACCESS_KEY', 'PGPASSWORD', 'npm_config__authToken', 'DB_PASS'])(
    'takes a long value of %s for a secret, but not a short one',
    (name) => {
      expect(findSecrets({ [name]: 'x'.repeat(12) })).toEqual(['x'.repeat(12)]);
      expect(findSecrets({ [name]: 'x'.repeat(11) })).toEqual([]);
    },
  );

  it.each(['JAVA_HOME', 'XDG_DATA_PATH', 'KEYBOARD_LAYOUT', 'GIT_CONFIG_KEY_0', 'PWD'])(
    'does not treat %s as a secret',
    (name) => {
      expect(findSecrets({ [name]: 'a-long-ordinary-value' })).toEqual([]);
    },
  );

  it('finds a URL with a password, and the token in a header', () => {
    const url = `postgres://me:${secret}@db/x`;
    expect(findSecrets({ DATABASE_URL: url })).toEqual([url, secret]);
    expect(findSecrets({ Authorization: `Bearer ${secret}` })).toContain(secret);
  });
});
