import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseShellCommands, quoteShellWords, splitCommandLine } from './shell-words.ts';

it('quotes arbitrary words so that they round-trip through parseShellCommands and sh', async () => {
  const wordArbitrary = fc.string({ unit: fc.constantFrom(...'a \'"\\$`!*~;&|\n#=é') });
  const wordLists = await fc.sample(fc.array(wordArbitrary, { minLength: 1 }));
  for (const words of wordLists) expect(parseShellCommands(quoteShellWords(words))).toEqual([words]);
  const stdout = execFileSync('sh', ['-c', `printf '%s\\0' ${quoteShellWords(wordLists.flat())}`], {
    encoding: 'utf8',
  });
  expect(stdout.split('\0').slice(0, -1)).toEqual(wordLists.flat());
});

it('treats globs and quoted text as literal arguments', () => {
  expect(splitCommandLine(`pytest tests/*.py -k 'a | b' "$HOME" ''`)).toEqual({
    words: ['pytest', 'tests/*.py', '-k', 'a | b', '$HOME', ''],
  });
});

it.each([
  ['a && b', '&&'],
  ['a > b', '>'],
  ['a 2>&1', '2>&1'],
  ['a $HOME', '$'],
  ["it's", "'"],
])('reports the shell syntax in %s', (text, syntax) => {
  expect(splitCommandLine(text).syntax).toBe(syntax);
});
