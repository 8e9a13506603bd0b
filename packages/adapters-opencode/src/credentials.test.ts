import { expect, it } from 'vitest';
import { getCredentials } from './credentials.ts';
import { OPENCODE } from './opencode.ts';

const createUserConfig = (settings: object, ...authenticatedVendors: string[]) => ({
  fork: OPENCODE,
  directory: '',
  dataDirectory: '',
  settings,
  authenticatedVendors,
});

it("reports stored credentials for the model's vendor, and omits the key of another vendor with stored credentials", () => {
  const { keys, others, hasLogin } = getCredentials(
    createUserConfig({ model: 'anthropic/any' }, 'anthropic', 'openai'),
  );
  expect([keys, hasLogin]).toEqual([['ANTHROPIC_API_KEY'], true]);
  expect(others).toContain('GROQ_API_KEY');
  expect(others).not.toContain('OPENAI_API_KEY');
});

it('passes no additional keys when no model is configured', () => {
  const { keys, others, hasLogin } = getCredentials(createUserConfig({}, 'anthropic'));
  expect([others, hasLogin]).toEqual([[], true]);
  expect(keys).toContain('OPENAI_API_KEY');
});

it('uses the API key variable that the settings reference', () => {
  const provider = { mine: { options: { apiKey: '{env:MY_KEY}' } } };
  expect(getCredentials(createUserConfig({ provider }, 'mine'), 'mine/any')).toMatchObject({
    keys: ['MY_KEY'],
    hasLogin: false,
  });
});
