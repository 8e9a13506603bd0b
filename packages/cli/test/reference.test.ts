import { readFileSync } from 'node:fs';
import { configSchema } from '@llmorch/config';
import { english, errorCodes, providerOptionsSchema, taskOptionsSchema } from '@llmorch/protocol';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { commonFlags } from '../src/command.ts';
import { commands } from '../src/main.ts';

const docsUrl = new URL('../../../docs/', import.meta.url);
const loadedCommands = await Promise.all(Object.values(commands).map((loadCommand) => loadCommand()));
const flags = [commonFlags, ...loadedCommands.map(({ flags }) => flags)].flatMap(Object.keys);

it('has a help message for every command', () => {
  expect(Object.keys(commands).filter((name) => !(`help.${name}` in english))).toEqual([]);
});

describe('the reference documentation', () => {
  it.each([
    ['command.md', flags.map((flag) => `--${flag}`)],
    ['config.md', [configSchema.shape, providerOptionsSchema.shape].flatMap(Object.keys)],
    ['tasks.md', Object.keys(taskOptionsSchema.shape)],
    ['errors.md', Object.keys(errorCodes)],
  ])('lists every name in %s', (page, names) => {
    const text = readFileSync(new URL(page, docsUrl), 'utf8');
    expect(names.filter((name) => !text.includes(`\`${name}\``) && !text.includes(`\`${name} `))).toEqual([]);
  });

  // Regenerate the snapshot with `vitest --update`.
  it('has the JSON Schema of the config file', async () => {
    const schema = z.toJSONSchema(configSchema, { io: 'input' });
    const text = `${JSON.stringify({ title: 'llmorch config', ...schema }, null, 2)}\n`;
    await expect(text).toMatchFileSnapshot(new URL('config.schema.json', docsUrl).pathname);
  });
});
