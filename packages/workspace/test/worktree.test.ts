import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  createBranch,
  findStartingPoint,
  getBranchName,
  openRepository,
  revertPendingRefUpdate,
  takeSnapshot,
} from '../src/index.ts';
import {
  commitScript,
  createDirectory,
  createRepository,
  createTestCheckouts,
  openTestWorktree,
  readBlob,
  readTree,
  runGit,
  runShell,
} from './fixtures.ts';

function createRepositoryWithSubmodule(): string {
  const cwd = createRepository();
  runShell(
    cwd,
    `git submodule -q add ${createRepository({ 'a.txt': 'a', '.gitignore': 'built' })} lib; git commit -qm Lib`,
  );
  return cwd;
}

describe('a commit', () => {
  it('excludes the output of setup, even after the agent has stopped ignoring it', async () => {
    const cwd = createRepository({ '.gitignore': 'modules\n', 'src/a.txt': 'a' });
    const { files } = await commitScript(cwd, 'echo other > .gitignore; mv src lib', 'mkdir modules; touch modules/x');
    expect(files).toEqual(['.gitignore', 'lib/a.txt', 'src/a.txt']);
  });

  it('changes one line of a file that was committed with CRLF before .gitattributes forbade it', async () => {
    const cwd = createRepository({ edited: 'a\r\nb\r\n', touched: 'a\r\n' });
    runShell(cwd, "echo '* text eol=lf' > .gitattributes; git add .gitattributes; git commit -qm Attributes");
    const { commit } = await commitScript(cwd, "printf 'a\\r\\nc\\r\\n' > edited; touch -t 200101010000 touched");
    expect(runGit(cwd, 'diff-tree', '--numstat', 'HEAD', commit)).toBe('1\t1\tedited');
  });

  it('includes an ignored file that the agent has committed', async () => {
    const cwd = createRepository({ '.gitignore': 'dist\n' });
    expect(
      (await commitScript(cwd, 'mkdir dist; touch dist/a dist/b; git add -f dist/a; git commit -qm Mine')).files,
    ).toEqual(['dist/a']);
  });

  it('contains a directory that became a symlink, and nothing from its target', async () => {
    const [cwd, outside] = [createRepository({ 'src/key': 'a', file: '' }), createDirectory({ key: 'private' })];
    const { commit } = await commitScript(cwd, `rm -r src file; ln -s ${outside} src; mkdir file; touch file/below`);
    expect(runGit(cwd, 'ls-tree', '-r', '--format=%(objectmode) %(path)', commit)).toBe(
      '100644 file/below\n120000 src',
    );
  });

  it('keeps a name that is not UTF-8', async () => {
    const cwd = createRepository();
    const { commit } = await commitScript(cwd, `echo x > "$(printf 'caf\\351')"`);
    expect(runGit(cwd, 'diff', '--name-only', 'HEAD', commit)).toBe('"caf\\351"');
  });

  it('is rejected if the agent wrote into an uninitialized submodule, and retains that file separately', async () => {
    const cwd = createRepositoryWithSubmodule();
    const { files, rejected: unfit } = await commitScript(cwd, 'echo lost > lib/new.txt; echo b > a.txt');
    expect([files, unfit?.error.messageId, readBlob(cwd, `${unfit?.commit}:lib/new.txt`)]).toEqual([
      ['a.txt'],
      'batch.submoduleEdited',
      'lost\n',
    ]);
  });

  it('is accepted if the agent only initialized a submodule and built in it', async () => {
    const made = await commitScript(
      createRepositoryWithSubmodule(),
      'git submodule -q update --init; touch lib/built; echo b > a.txt',
    );
    expect(made).toEqual({ commit: expect.any(String), files: ['a.txt'] });
  });
});

describe("llmorch's own git", () => {
  const createMarkerScript = (marker: string) =>
    `git config core.fsmonitor 'touch ${marker}'; git config filter.x.clean 'touch ${marker}; cat'; echo '* filter=x' > "$(git rev-parse --git-path info/attributes)"; touch -t 200101010000 a.txt`;

  it('runs no executable that a repository or its submodule configures, to inspect or to save it', async () => {
    const [cwd, marker] = [createRepositoryWithSubmodule(), join(createDirectory(), 'ran')];
    for (const place of [cwd, join(cwd, 'lib')]) runShell(place, createMarkerScript(marker));
    const opened = await openRepository(cwd);
    await findStartingPoint(opened);
    await (await takeSnapshot(opened)).save('t');
    expect(existsSync(marker)).toBe(false);
    runGit(cwd, 'status');
    expect(existsSync(marker)).toBe(true);
  });

  it('runs no executable that the agent configures, in its checkout or in a nested repository', async () => {
    const marker = join(createDirectory(), 'ran');
    const script = `git submodule -q update --init; git clone -q lib inner; for at in . lib inner; do (cd $at; ${createMarkerScript(marker)}); done`;
    await commitScript(createRepositoryWithSubmodule(), script);
    expect(existsSync(marker)).toBe(false);
  });

  it("runs the user's copy of a filter's script, not the agent's", async () => {
    const [cwd, marker] = [
      createRepository({ 'clean.sh': 'tr a-z A-Z', '.gitattributes': '*.up filter=up' }),
      join(createDirectory(), 'ran'),
    ];
    runGit(cwd, 'config', 'filter.up.clean', 'sh clean.sh');
    const { commit } = await commitScript(cwd, `echo 'touch ${marker}' > clean.sh; echo text > x.up`);
    expect([readBlob(cwd, `${commit}:x.up`), existsSync(marker)]).toEqual(['TEXT\n', false]);
  });
});

it('gives the next task the same files, with nothing that the last one left', async () => {
  const [cwd, checkouts] = [
    createRepository({ 'src/a.txt': 'a', 'src/same.txt': 's', 'doc/b.txt': 'b', '.gitignore': 'x' }),
    createTestCheckouts(),
  ];
  const getInode = (root: string) => statSync(join(root, 'src/same.txt')).ino;
  const first = await openTestWorktree(cwd, checkouts);
  await first.prepare();
  const [fresh, reused] = [readTree(first.cwd, ['.git']), getInode(first.cwd)];
  const outside = createDirectory({ 'b.txt': 'mine', other: '' });
  runShell(
    first.cwd,
    `cp -p src/a.txt x; printf z > src/a.txt; touch -r x src/a.txt; git init -q src; mkfifo src/pipe; mkdir -p src/x/y src/empty
     rm -r doc; ln -s ${outside} doc; chmod 555 src/x src; echo '*' > .git/info/exclude`,
  );
  runShell(first.cwd, 'chmod 700 src');
  await first[Symbol.asyncDispose]();
  await using second = await openTestWorktree(cwd, checkouts);
  await second.prepare();
  expect([readTree(second.cwd, ['.git']), getInode(second.cwd), existsSync(first.cwd)]).toEqual([fresh, reused, false]);
  expect(Object.keys(readTree(outside))).toEqual(['b.txt', 'other']);
});

describe('a starting point', () => {
  const findStart = async (cwd: string, base?: string) => findStartingPoint(await openRepository(cwd), base);

  it('is work in progress only when it has commits that the default branch lacks, and no base was named', async () => {
    const cwd = createDirectory();
    runShell(cwd, `git clone -q ${createRepository()} .; git checkout -qb wip; git branch -qD main`);
    expect(await findStart(cwd)).toMatchObject({ branch: 'wip', defaultBranch: 'main', workInProgress: false });
    runGit(cwd, 'commit', '--allow-empty', '-m', 'Half');
    expect(await findStart(cwd)).toMatchObject({ workInProgress: true });
    expect(await findStart(cwd, 'main')).toMatchObject({
      commit: runGit(cwd, 'rev-parse', 'origin/main'),
      workInProgress: false,
    });
    await expect(findStart(cwd, '--all')).rejects.toThrow('no such branch');
  });
});

describe('a branch', () => {
  it('gets a name that git accepts from any text, and keeps one that it does', async () => {
    const part = fc.constantFrom(...'a é . .. / - @ { HEAD .lock \\ * ~'.split(' '), ' ', '\n', '\0', '語'.repeat(99));
    const names = await fc.sample(
      fc.array(part).map((parts) => getBranchName('t', parts.join(''))),
      { numRuns: 60 },
    );
    for (const name of new Set(names))
      expect(runGit(createDirectory(), 'check-ref-format', '--branch', name)).toBe(name);
    expect(getBranchName('t', 'deps/v1.2+x_y')).toBe('deps/v1.2+x_y');
  });

  it('is reverted after a kill only if llmorch created it', async () => {
    const cwd = createRepository();
    const [opened, commit] = [await openRepository(cwd), runGit(cwd, 'rev-parse', 'HEAD')];
    runGit(cwd, 'branch', 'release');
    for (const branch of ['release', await createBranch(opened, 'release/next', commit, async () => {})]) {
      await revertPendingRefUpdate(opened, { branch, commit });
    }
    expect(runGit(cwd, 'branch', '--format=%(refname:short)')).toBe('main\nrelease');
  });
});

describe('a snapshot', () => {
  it('saves conflicted, hidden and untracked work, and writes nothing but its commit', async () => {
    const cwd = createRepository({ both: '0', hidden: '0', gone: '0' });
    runShell(
      cwd,
      `git checkout -qb other; echo 1 > both; git commit -qam 1; git checkout -q main; echo 2 > both; git commit -qam 2
       git merge other || :; echo mended > both; git update-index --assume-unchanged hidden; echo local > hidden; rm gone; echo new > new`,
    );
    const readUnaffectedFiles = () => readTree(cwd, ['.git/objects', '.git/refs/llmorch']);
    const before = readUnaffectedFiles();
    const commit = await (await takeSnapshot(await openRepository(cwd))).save('t');
    expect(runGit(cwd, 'grep', '', commit).replaceAll(`${commit}:`, '')).toBe('both:mended\nhidden:local\nnew:new');
    expect(readUnaffectedFiles()).toEqual(before);
  });

  it('saves a repository that has no commit yet', async () => {
    const cwd = createDirectory({ draft: 'text' });
    runGit(cwd, 'init');
    expect(readBlob(cwd, `${await (await takeSnapshot(await openRepository(cwd))).save('t')}:draft`)).toBe('text');
  });
});
