import { expect, it } from 'vitest';
import { filterProtectedFiles } from './protect.ts';

const files = ['api/test/a.js', 'api/src/a.test.ts', 'api/app/(auth)/[id].ts', '.github/ci.yml', 'test.js'];

it.each<[string, number[]]>([
  ['test', [0]],
  ['test/', [0]],
  ['./test/**', [0]],
  ['api/test/*.js', [0]],
  ['*.test.{js,ts}', [1]],
  ['app/(auth)/[id].ts', [2]],
  ['*.yml', [3]],
  ['../.github', [3]],
  ['/test.js', [4]],
  ['/repo/test.js', [4]],
  ['/repo/api/test/**', [0]],
  ['a.ts', []],
])('%s matches %j', (glob, expectedIndexes) => {
  expect(filterProtectedFiles(files, [glob], { root: '/repo', prefix: 'api/' })).toEqual(
    expectedIndexes.map((index) => files[index]),
  );
});
