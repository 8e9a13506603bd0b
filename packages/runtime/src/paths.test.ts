import { relative } from 'node:path';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { expandHome, isWithin } from './paths.ts';

it('isWithin agrees with path.relative', async () => {
  const path = fc.array(fc.constantFrom('a', 'ab', '..a', 'b'), { maxLength: 3 }).map((names) => `/${names.join('/')}`);
  await fc.assert(
    fc.property(path, path, (directory, candidate) => {
      expect(isWithin(directory, candidate)).toBe(relative(directory, candidate).split('/')[0] !== '..');
    }),
  );
});

it.each([
  ['~', '/home/$&'],
  ['~/a', '/home/$&/a'],
  ['~user/a', '~user/a'],
  ['a/~', 'a/~'],
])('expandHome maps %s to %s', (path, expected) => {
  expect(expandHome(path, '/home/$&')).toBe(expected);
});
