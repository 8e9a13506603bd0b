import { chmodSync, existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { createCheckouts } from '../src/index.ts';
import {
  createDirectory,
  openTestWorktree,
  readBlob,
  readTree,
  runGit,
  runShell,
  SCRAMBLE,
  writeFiles,
} from './fixtures.ts';

const START = {
  'a.txt': 'a\n',
  'old.crlf': 'one\r\ntwo\r\n',
  'src/b c.js': 'b\n',
  'src/-é "q".js': 'q\n',
  'far/away.txt': 'far\n',
  'safe.secret': 'plain\n',
  'lock.json': 'lock\n',
  '.gitignore': 'ignored*\n',
};
const PATHS = [...Object.keys(START).slice(0, -2), 'new.txt', 'far/new.txt', 'new\nline', 'deep/er/x.secret'];

/** Unusual clone configurations, in an order in which they can be combined. `cd` selects the clone under test. */
const ODDITIES = {
  attributes: "echo '*.crlf text eol=lf' >> .gitattributes; git add .gitattributes; git commit -qm Attributes",
  submodule:
    'git init -q ../lib; git -C ../lib commit -q --allow-empty -m Lib; git submodule -q add "$PWD/../lib" lib; git commit -qm Lib',
  shallow: 'git clone -q --depth 1 "file://$PWD" ../shallow; cd ../shallow',
  // Not from the shallow clone, where git 2.39 fetches in an endless loop.
  partial: `cd ../first; git config uploadpack.allowFilter true
    git clone -q --filter=blob:none "file://$PWD" ../partial; cd ../partial`,
  scrambled: `${SCRAMBLE}; echo '*.secret filter=scramble' >> .gitattributes; git add --renormalize safe.secret; git add .gitattributes; git commit -qm Scramble`,
  stash: 'echo mine >> a.txt; git stash -q -- a.txt; git tag v1',
  linked:
    'git worktree add -q --no-checkout -b linked ../linked; cp .git/key .git/worktrees/linked/ || :; cd ../linked; git reset -q --hard',
  sparse: 'git sparse-checkout set --cone --sparse-index src',
  dirty: 'echo dirty >> a.txt; echo staged > staged.txt; git add staged.txt; touch untracked.txt',
  settings: `git config core.fileMode false; git config core.ignoreStat true; git config core.safecrlf true; git config commit.gpgSign true
    git config diff.renames copies; git config status.showUntrackedFiles no; git config color.ui always; git config core.quotePath false`,
};

/** Git commands that change no file. Their failures are ignored, as an agent would. */
const GIT_HABITS = [
  'git stash && git stash pop',
  'git stash clear',
  'git add -A',
  'git add -A && git commit --no-gpg-sign -m Mine',
  'git checkout -B main',
  'git branch -f main; git tag -f v1; git tag mine',
  'git config user.name Agent; git config core.fsmonitor false',
  'git update-index --assume-unchanged a.txt',
  'git gc --prune=now',
  'touch old.crlf',
  'rm -rf .git',
];

const edit = fc.record({
  path: fc.constantFrom(...PATHS),
  act: fc.constantFrom('write', 'write', 'remove', 'chmod', 'link', 'rewrite'),
});
const scenario = fc.record({
  format: fc.constantFrom('sha1', 'sha1', 'sha256'),
  oddities: fc.subarray(Object.keys(ODDITIES) as (keyof typeof ODDITIES)[]),
  edits: fc.uniqueArray(edit, { selector: ({ path }) => path, maxLength: 6 }),
  habits: fc.subarray(GIT_HABITS, { maxLength: 3 }),
  commands: fc.boolean(),
});

const scrambleText = (text: string) =>
  text.replace(/[a-z]/g, (letter) => String.fromCharCode(97 + ((letter.charCodeAt(0) - 84) % 26)));

it("commits exactly the task's change, preserves the user's clone, and isolates the next task from it", async () => {
  const property = fc.property(scenario, async ({ format, oddities, edits, habits, commands }) => {
    const all = createDirectory();
    writeFiles(join(all, 'first'), START);
    const begin = `export GIT_DEFAULT_HASH=${format}; git init -q -b main; git add .; git commit -qm Start; git commit -q --allow-empty -m More`;
    const root = runShell(
      join(all, 'first'),
      [begin, ...oddities.map((name) => `{ ${ODDITIES[name]}\n} >/dev/null`), 'pwd'].join('\n'),
    );
    const objects = ['first', 'shallow', 'partial'].map((clone) => `${clone}/.git/objects`);
    const [before, base] = [readTree(all, objects), runGit(root, 'rev-parse', 'HEAD')];
    /** The mode and content of each file that the commit must change. */
    const expected = new Map<string, [string, string] | undefined>();
    await using checkouts = createCheckouts();

    const worktree = await openTestWorktree(root, checkouts);
    const { cwd } = worktree;
    await worktree.prepare(
      commands ? async () => void runShell(cwd, 'echo setup >> lock.json; touch by-setup ignored-1') : undefined,
    );
    const fresh = commands ? undefined : readTree(cwd, ['.git']);
    for (const { path, act } of edits) {
      const [file, original] = [join(cwd, path), Reflect.get(START, path) as string | undefined];
      if (act === 'write' || act === 'link') rmSync(file, { force: true });
      if (act === 'write') {
        const text = path === 'old.crlf' ? 'one\r\nchanged\r\n' : `changed ${path}\n`;
        writeFiles(cwd, { [path]: text });
        expected.set(path, [
          '100644',
          path.endsWith('.secret') && oddities.includes('scrambled') ? scrambleText(text) : text,
        ]);
      } else if (act === 'link' && !path.includes('/')) {
        symlinkSync('/etc/hostname', file);
        expected.set(path, ['120000', '/etc/hostname']);
      } else if (original !== undefined && !(path.startsWith('far/') && oddities.includes('sparse'))) {
        if (act === 'rewrite') writeFiles(cwd, { [path]: original });
        else if (act === 'chmod') chmodSync(file, 0o755);
        else rmSync(file, { force: true });
        if (act !== 'rewrite')
          expected.set(path, act === 'chmod' ? ['100755', readBlob(root, `${base}:${path}`)] : undefined);
      }
    }
    // A stash restores a file as git would store it, which counts as the agent's change.
    const lossless = !oddities.includes('attributes') && !oddities.includes('sparse') && !oddities.includes('settings');
    for (const habit of habits) {
      if ((lossless || !habit.includes('pop')) && (existsSync(join(cwd, 'old.crlf')) || !habit.includes('touch'))) {
        if (!(habit.includes('touch') && expected.get('old.crlf')?.[0] === '120000'))
          runShell(cwd, `(${habit}) >/dev/null 2>&1 || :`);
      }
    }
    if (commands) {
      await worktree.runVerification(async () => runShell(cwd, 'echo verified > lock.json; touch coverage ignored-2'));
      expected.set('lock.json', ['100644', 'verified\n']);
    }
    const { commit, rejected: unfit } = await worktree.commit('Change');
    await worktree[Symbol.asyncDispose]();

    const changes = runGit(root, 'diff-tree', '-r', '-z', '--no-renames', base, commit).matchAll(
      /:\d+ (\d+) \w+ (\w+) (\w)\0([^\0]+)\0/g,
    );
    const found = [...changes].map(
      ([, mode, id = '', status, path]) => [path, status === 'D' ? undefined : [mode, readBlob(root, id)]] as const,
    );
    expect([new Map(found), unfit]).toEqual([expected, undefined]);
    expect(runGit(root, 'log', '--format=', '--name-only', `${base}..${commit}`)).not.toContain('by-setup');
    runGit(root, 'fsck', '--connectivity-only', '--no-dangling', commit);
    expect(readTree(all, objects)).toEqual(before);

    await using next = await openTestWorktree(root, checkouts);
    await next.prepare();
    if (fresh) expect(readTree(next.cwd, ['.git'])).toEqual(fresh);
    expect([
      next.cwd === cwd,
      runShell(next.cwd, 'git stash list; git tag -l mine'),
      await next.commit('None'),
    ]).toEqual([false, '', { commit: base }]);
  });
  await fc.assert(property, { numRuns: Math.ceil((fc.readConfigureGlobal().numRuns ?? 100) / 8), endOnFailure: true });
}, 600_000);
