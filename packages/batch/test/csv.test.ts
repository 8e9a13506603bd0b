import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type BatchOptions, type PlannedTask, runBatch } from '../src/index.ts';
import { createDirectory, createFakeProvider, createRunner } from './fixtures.ts';

const PROMPT = 'Upgrade {{package}} in {{id}}';
const BASELINE_CSV =
  'id,cwd,package,repairs,escalate\n007,api,"moment, é",2,true\nweb,web,"say ""hi""\nand go",0,false\n';

/** Returns the tasks that a dry run plans for the CSV content `table`. */
async function planCsv(table: string | Uint8Array, options: Partial<BatchOptions> = { prompt: PROMPT }) {
  const root = createDirectory({ 'tasks.csv': table, 'api/file': '', 'web/file': '' });
  const planned: PlannedTask[] = [];
  const out = join(root, 'out.jsonl');
  await runBatch({
    ...{ runner: createRunner(createFakeProvider('a')), tasks: join(root, 'tasks.csv'), out, dryRun: true, ...options },
    onEvent: (event) => event.type === 'planned' && planned.push(event.planned),
  });
  expect(existsSync(out)).toBe(false);
  return planned.map(({ id, task }) => ({ ...task, id, cwd: task.cwd && relative(root, task.cwd) }));
}

describe('a CSV task file', () => {
  const expected = [
    { id: '007', cwd: 'api', prompt: 'Upgrade moment, é in 007', repairs: 2, escalate: true },
    { id: 'web', cwd: 'web', prompt: 'Upgrade say "hi"\nand go in web', repairs: 0, escalate: false },
  ];
  const replaceDelimiter = (delimiter: string) => BASELINE_CSV.replace(/,(?! )/g, delimiter);

  it.each([
    ['the baseline format', BASELINE_CSV],
    ['a byte order mark and CRLF', `\ufeff${BASELINE_CSV.replaceAll('\n', '\r\n')}`],
    ['CR', BASELINE_CSV.replaceAll('\n', '\r')],
    ['semicolons and German booleans', replaceDelimiter(';').replace('true', 'WAHR').replace('false', 'FALSCH')],
    ['tabs in UTF-16', Buffer.from(`\ufeff${replaceDelimiter('\t')}`, 'utf16le')],
    ['a line that names the separator', `sep=;\n${replaceDelimiter(';')}`],
    ['a title and export details', `Upgrades, spring\n\nExported,2027-01-04\n${BASELINE_CSV}`],
    ['a Markdown fence around it', `\`\`\`csv\n${BASELINE_CSV}\`\`\`\n`],
    ['spaces around cells', replaceDelimiter(' , ')],
    ['names in another case', BASELINE_CSV.replace('id,cwd,package', 'ID,Cwd,PACKAGE ')],
    ['empty rows and columns', `${BASELINE_CSV.replace(/(escalate|true|false)\n/g, '$1,,\n,,,,,,\n')} \n`],
    ['a repeated header', BASELINE_CSV.replace('\nweb', `\n${BASELINE_CSV.split('\n')[0]}\nweb`)],
    ['decomposed accents, and 2.0 for 2', BASELINE_CSV.normalize('NFD').replace(',2,', ',2.0,')],
  ])('parses identically with %s', async (_name, table) => {
    expect(await planCsv(table)).toMatchObject(expected);
  });

  it('round-trips any quoted cell text', async () => {
    const cellArbitrary = fc
      .string({ unit: fc.constantFrom(...'a,;\t"\n{}$\\ é'), maxLength: 12 })
      .map((inner) => `<${inner}>`);
    await fc.assert(
      fc.property(
        fc.array(cellArbitrary, { minLength: 1 }),
        fc.constantFrom(',', ';', '\t'),
        async (cells, separator) => {
          const rows = cells.map((cell, id) => `${id}${separator}"${cell.replaceAll('"', '""')}"`);
          const tasks = await planCsv([`id${separator}text`, ...rows].join('\r\n'), { prompt: '{{text}}' });
          expect(tasks.map(({ prompt }) => prompt)).toEqual(cells);
        },
      ),
    );
  });

  it('treats commas and quotes in a single-column file as literal text', async () => {
    const tasks = await planCsv('prompt\nFix a, b and "c"\n"Then d; e"\n', {});
    expect(tasks.map(({ prompt }) => prompt)).toEqual(['Fix a, b and "c"', 'Then d; e']);
  });

  it('parses each field by its type, and stores the other columns in `meta`', async () => {
    const table = `Prompt,Allow commands,verify,timeouts,Permissions,Team\nx,"npm ci; make","sh -c 'exit 0'","{""turn"":""1m""}",Full,Core\n`;
    expect(await planCsv(table, {})).toMatchObject([
      {
        allowCommands: ['npm ci', 'make'],
        verify: ['sh', '-c', 'exit 0'],
        timeouts: { turn: '1m' },
        permissions: 'full',
        meta: { Team: 'Core' },
      },
    ]);
  });

  it('does not expand braces in code or in substituted values', async () => {
    const code = ['$', "{{ secrets.TOKEN }} style={{ color: 'red' }} {{ .Values.name }}"].join('');
    const tasks = await planCsv('a,b\n{{b}} $& $1,no\n', { prompt: `{{ A }} \\{{b}} ${code}` });
    expect(tasks).toMatchObject([{ prompt: `{{b}} $& $1 {{b}} ${code}` }]);
  });

  it('derives a row id from `cwd`, independent of the prompt and unused columns', async () => {
    const getIds = async (table: string, prompt: string) => (await planCsv(table, { prompt })).map(({ id }) => id);
    const initialIds = await getIds('cwd,package,note\n./api/,a,x\nweb,a,x\nweb,b,x\n', 'Upgrade {{package}}');
    expect(initialIds).toEqual(['api', 'web', expect.stringMatching(/^web-\w{8}$/)]);
    expect(await getIds('note,package,cwd,hint\ny,a,api\ny,a,web\ny,b,web\n', 'Now {{package}} {{hint}}')).toEqual(
      initialIds,
    );
  });

  it.each([
    [
      'a missing column',
      'id,cwd,pakage\na,api,x\nb,web,y\n',
      /^\S+, row 1: there is no column for \{\{package\}\}.*id, cwd, pakage$/,
    ],
    ['a comma outside quotes', 'cwd,package\napi,x\nweb,left, pad\n', /row 3: the row has more cells/],
    ['a quote that is never closed', 'cwd,package\napi,x\nweb,"y\n', /row 3: a cell's double quote is not closed/],
    ['a quote that a later one closes', 'cwd,package\napi,"x\nweb,"y"\n', /row 2: a cell's double quote is not closed/],
    ['a row of totals', 'id,cwd,package\na,api,x\n\nTotal,,1\n', /row 4: the row has no value in the column "cwd"/],
    ["a formula's error", 'cwd,package\napi,#N/A\n', /row 2: "package" contains #N\/A/],
    ['two columns of one name', 'cwd,package,Package\napi,x,y\n', /two columns are named "package"/],
    [
      'a non-numeric value in a number column',
      'cwd,package,repairs\napi,x,two\n',
      /row 2: "repairs" must be of type number/,
    ],
    ['a legacy encoding', Buffer.from('cwd,package\napi,é\n', 'latin1'), /Save it as UTF-8/],
    ['only a header', 'cwd,package\n', /There are no tasks/],
  ])('is rejected with %s', async (_name, table, expectedError) => {
    await expect(planCsv(table)).rejects.toThrow(expectedError);
  });

  it('is rejected when none of its columns would be used', async () => {
    await expect(planCsv('repo\napi\nweb\n', { prompt: 'Fix it' })).rejects.toThrow(
      'Name the column of directories "cwd"',
    );
    await expect(planCsv('cwd\napi\n', {})).rejects.toThrow('there is no column "prompt"');
  });
});
