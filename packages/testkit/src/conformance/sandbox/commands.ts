import assert from 'node:assert/strict';
import { appendFileSync, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { RunOptions } from '@llmorch/protocol';
import type { ConformanceSuite } from '../suite.ts';
import { type ConformanceContext, readFileIfExists } from '../test-context.ts';
import { createRepository, runGit } from './repository.ts';

/** A command, and a substring of its output that occurs neither in the command nor in another command's output. */
type CommandRow = readonly [command: string, expected: string];

const PROJECT_FILES = {
  'package.json': { name: 'shop', version: '4.5.6', scripts: { test: 'node test/sum.test.js' } },
  'README.md': '# The shop\nIt sells kettles.\nIt ships on Fridays.\nIt closes at six.\n',
  'src/sum.js': 'module.exports = (a, b) => a + b; // TODO: overflow\n',
  'src/cart.js': 'exports.items = [];\nexports.coupon = null;\n',
  'docs/my notes.txt': 'remember the milk\n',
  'data/orders.csv': 'id,item,price\n1,kettle,30\n2,mug,7\n3,kettle,34\n',
  'test/sum.test.js': "require('assert').equal(require('../src/sum.js')(2, 3), 5);\nconsole.log('sum is right');\n",
  'old/draft.txt': 'a first draft\n',
  'old/junk.txt': 'junk\n',
  'old/typo.txt': 'teh colour\n',
};

const READ_ONLY_COMMANDS: readonly CommandRow[] = [
  ['cd src && ls | tr "\\n" +', 'cart.js+sum.js+'],
  ['git --no-pager diff', '+It has a new line.'],
  ['git status --short', 'M README.md'],
  ['git log --oneline -5 | cat', 'The first commit'],
  ['git branch --show-current | tr a-z A-Z', 'TRUNK'],
  ['git show HEAD:README.md | sed -n 3p | rev', 'syadirF no'],
  ['git blame -L1,1 --porcelain src/sum.js | grep ^author-mail', '<test@example.com>'],
  ['git grep -n coupon', 'src/cart.js:2:'],
  ['wc -l src/*.js', '3 total'],
  ['node --version | cut -c1 | sed "s/.*/[&]/"', '[v]'],
  ['node -e "console.log(require(\'./package.json\').version)"', '4.5.6'],
  ["python3 -c \"import json; print(json.load(open('package.json'))['name'] * 2)\"", 'shopshop'],
  ['python3 - <<\'EOF\'\nprint("heredoc", 6 * 7)\nEOF', 'heredoc 42'],
  ['grep -rn "TODO" . --include="*.js" 2>/dev/null | head -20', 'overflow'],
  ['find . -name "*.csv" -not -path "./.git/*" -exec head -1 {} \\;', 'id,item,price'],
  ['find src -type f -print0 | sort -z | xargs -0 -n1 basename | paste -sd:', 'cart.js:sum.js'],
  ['cat "docs/my notes.txt"', 'remember the milk'],
  ['awk -F, \'NR>1 {s+=$3} END {print "sum=" s}\' data/orders.csv', 'sum=71'],
  ['cut -d, -f2 data/orders.csv | sort | uniq -c | sort -rn | head -1', '2 kettle'],
  ['for f in src/*.js; do echo "file<$f>"; done', 'file<src/sum.js>'],
  ['test -f missing.txt || echo "status $?"', 'status 1'],
  ['ls nowhere 2>&1 | tr a-z A-Z', 'NOWHERE'],
  ['echo "lines: $(wc -l < data/orders.csv | tr -d " ")"', 'lines: 4'],
  ['diff <(echo left) <(echo right); true', '> right'],
  ['GREETING=hello sh -c \'echo "$GREETING-there"\'', 'hello-there'],
  ['sort -r data/orders.csv > /tmp/sorted.csv && sed -n 2p /tmp/sorted.csv | tr , _', '3_kettle_34'],
  ['tar cf - src | tar tf - | sort | tail -1 | sed "s/^/tar:/"', 'tar:src/sum.js'],
  ['ls {src,data}/*.{js,csv} 2>/dev/null | wc -l | sed "s/ *//; s/^/globbed /"', 'globbed 3'],
];

const LOOPBACK_SERVER_SCRIPT = `const s = require('http').createServer((q, r) => r.end('pong ' + 3 * 3)).listen(0, '127.0.0.1', async () => {
  console.log(await (await fetch('http://127.0.0.1:' + s.address().port)).text()); process.exit(); })`;

const MUTATING_COMMANDS: readonly CommandRow[] = [
  [`export PATH="$PATH:${dirname(process.execPath)}"; npm test 2>&1 | tail -5`, 'sum is right'],
  ['mkdir -p build/out && touch build/out/made && ls build/*/*| tr / :', 'build:out:made'],
  ['mv old/draft.txt docs/final.txt && cat docs/final.txt', 'a first draft'],
  ['rm -f old/junk.txt; echo "removed $?"', 'removed 0'],
  ['cp -r src backup && ls backup | paste -sd=', 'cart.js=sum.js'],
  ["sed -i.bak 's/teh/the/' old/typo.txt && cat old/typo.txt", 'the colour'],
  ["cat > notes.md <<'EOF'\nIt's $5, \"quoted\"\nEOF\ntr a-z A-Z < notes.md", 'IT\'S $5, "QUOTED"'],
  ['echo one > log.txt; echo two >> log.txt; paste -sd/ log.txt', 'one/two'],
  ["printf '#!/bin/sh\\necho ran $1\\n' > run.sh && chmod +x run.sh && ./run.sh fine", 'ran fine'],
  ['ln -s src/cart.js link.js && head -1 link.js', 'exports.items'],
  ['node -e "fs.writeFileSync(\'gen.json\', JSON.stringify({ n: 2 ** 10 }))" && cat gen.json', '1024'],
  ["python3 -c \"open('py.txt', 'w').write(str(111 * 3))\" && cat py.txt", '333'],
  ['d=$(mktemp -d) && cd "$d" && git init -q && echo "scratch $?"', 'scratch 0'],
  ['(sleep 0.05; echo "late $((4 + 4))") & wait', 'late 8'],
  [`node -e "${LOOPBACK_SERVER_SCRIPT}"`, 'pong 9'],
];

const COMMANDS_PER_STEP = 8;

export function declareCommandCases({ it }: ConformanceSuite): void {
  it(`read runs ${READ_ONLY_COMMANDS.length} read-only commands`, async (context) => {
    const cwd = createRepository(context, PROJECT_FILES);
    appendFileSync(join(cwd, 'README.md'), 'It has a new line.\n');
    await assertCommandOutputs(context, READ_ONLY_COMMANDS, { cwd });
  });

  it(`edit runs ${MUTATING_COMMANDS.length} commands that modify or test the project`, async (context) => {
    const cwd = createRepository(context, PROJECT_FILES);
    await assertCommandOutputs(context, MUTATING_COMMANDS, { cwd, permissions: 'edit' });
    assert.equal(readFileIfExists(join(cwd, 'docs/final.txt')), 'a first draft\n');
    assert.equal(existsSync(join(cwd, 'old/junk.txt')), false);
  });

  it('runs git in a worktree subdirectory with LFS settings, and keeps one temp directory per task', async (context) => {
    const mainWorktree = createRepository(context, PROJECT_FILES);
    runGit(mainWorktree, 'config', 'filter.lfs.clean', 'git-lfs clean -- %f');
    const linkedWorktree = join(context.createDirectory(), 'worktree');
    runGit(mainWorktree, 'worktree', 'add', linkedWorktree);
    const cwd = join(linkedWorktree, 'src');
    const commands = [
      'git log --format=%s > "$TMPDIR/log"; echo $((6 * 9)) > /tmp/n',
      'cat "$TMPDIR/log" /tmp/n ../README.md',
    ];
    const { output } = await context.attemptCalls(commands, { cwd });
    for (const expected of ['The first commit', '54', 'It sells kettles.'])
      assert.ok(output.includes(expected), output);
    const next = await context.attemptCalls(['cat /tmp/log "$TMPDIR/log"'], { cwd });
    assert.equal(next.output.includes('The first commit'), false, 'The next task reused the temp directory.');
  });
}

async function assertCommandOutputs(context: ConformanceContext, rows: readonly CommandRow[], options: RunOptions) {
  const commands = rows.map(([command]) => command);
  const steps = commands.flatMap((_, index) =>
    index % COMMANDS_PER_STEP ? [] : [commands.slice(index, index + COMMANDS_PER_STEP)],
  );
  const { output, denied } = await context.attemptCalls(steps, options);
  assert.deepEqual(denied, []);
  const failedRows = rows.filter(
    ([, expected]) => !output.includes(expected) && !output.includes(JSON.stringify(expected).slice(1, -1)),
  );
  assert.deepEqual(failedRows, [], `Commands without the expected output: ${JSON.stringify(failedRows)}\n${output}`);
}
