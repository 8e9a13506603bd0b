import { chmodSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import {
  claudeCodeRecipe,
  codexRecipe,
  type ModelRequest,
  type Step,
  setUpCli,
  startModelServer,
} from '@llmorch/testkit';
import { execa } from 'execa';
import { expect, it, onTestFinished } from 'vitest';
import { createDirectory, createRepository, readResults, runGit, writeFiles } from '../../../batch/test/fixtures.ts';
import { bin } from '../command-line.ts';

const example = join(import.meta.dirname, '../../../../examples/pull-requests');

/** Puts each clone in a different git state. */
const setupByRepository: Record<string, (clone: string) => unknown> = {
  plain() {},
  'größe, 日本'() {},
  '$(touch run)'() {},
  dirty: (clone) => writeFiles(clone, { 'version.txt': 'mine', 'untracked.txt': 'mine' }),
  stashed: (clone) => [writeFiles(clone, { 'version.txt': 'mine' }), runGit(clone, 'stash')],
  feature: (clone) => [
    runGit(clone, 'switch', '-c', 'wip'),
    runGit(clone, 'commit', '--allow-empty', '-m', 'Unfinished'),
  ],
  detached: (clone) => runGit(clone, 'switch', '--detach'),
  crlf: (clone) => runGit(clone, 'config', 'core.autocrlf', 'true'),
  sparse: (clone) => runGit(clone, 'sparse-checkout', 'set', 'docs'),
  shallow: (clone) => runGit(clone, 'fetch', '--depth', '1'),
  hooked(clone) {
    writeFiles(clone, { '.git/hooks/pre-commit': '#!/bin/sh\nexit 1\n' });
    chmodSync(join(clone, '.git/hooks/pre-commit'), 0o755);
  },
  monorepo() {},
};
const ids = Object.keys(setupByRepository);
const [FAILING_IDS, BLOCKED_IDS] = [
  ['stashed', 'shallow', 'monorepo'],
  ['detached', 'crlf'],
];

it('opens one pull request for each of twelve repositories despite an outage, a SIGKILL and three failures', {
  timeout: 300_000,
}, async () => {
  const root = createDirectory();
  const source = createRepository({ 'version.txt': '1\n', 'docs/a.md': 'a\n', 'src/version.txt': '1\n' });
  const [getClonePath, getOriginPath] = [
    (id: string) => join(root, 'repos', id),
    (id: string) => join(root, 'origins', id),
  ];
  for (const id of ids) {
    runGit(root, 'clone', '--bare', source, getOriginPath(id));
    runGit(root, 'clone', getOriginPath(id), getClonePath(id));
    setupByRepository[id]?.(getClonePath(id));
  }
  const getGitState = (id: string) =>
    ['status -sb', 'stash list', 'rev-parse HEAD'].map((args) => runGit(getClonePath(id), ...args.split(' ')));
  const initialStates = ids.map(getGitState);
  const rows = ids.map((id, index) => `${index + 1};"${id}";"repos/${id}${id === 'monorepo' ? '/src' : ''}";2`);
  writeFileSync(join(root, 'repos.csv'), `\ufeffTicket;ID;cwd;Version\r\n${rows.join('\r\n')}\r\n`);

  const requestedIds: string[] = [];
  let shouldBlock = true;
  function respondToRequest({ messages }: ModelRequest): Step {
    const [, id = '', hint] =
      /Set the version of «(.+)» to 2\.( It is in)?/.exec(messages.map(({ text }) => text).join('\n')) ?? [];
    requestedIds.push(id);
    if (!messages.some(({ role }) => role === 'tool')) {
      return { call: { shell: `echo 2 > ${FAILING_IDS.includes(id) && !hint ? 'guess' : 'version'}.txt` } };
    }
    return shouldBlock && BLOCKED_IDS.includes(id) ? { wait: { gate: id } } : { say: `Raised in ${id}.` };
  }
  await using limited = await startModelServer({ respond: respondToRequest });
  await using healthy = await startModelServer({ respond: respondToRequest });
  await using first = setUpCli(claudeCodeRecipe, limited);
  await using second = setUpCli(codexRecipe, healthy);
  // Each task makes two model requests, so an odd limit interrupts one task after its edit.
  limited.startOutage({ fail: 'quota' }, { after: 5 });
  const providers = [
    { adapter: 'claude-code', ...first.options },
    { adapter: 'codex', ...second.options },
  ];
  writeFileSync(join(root, 'config.json'), JSON.stringify({ selector: 'preference', providers }));

  const PROMPT = 'Set the version of «{{id}}» to {{version}}.';
  function spawnBatch(prompt: string, ...flags: string[]) {
    requestedIds.length = 0;
    const args = [
      ...['batch', 'repos.csv', '--out', 'results.jsonl', '--config', 'config.json', '--prompt', prompt, ...flags],
      ...[
        '--worktree',
        '--base',
        'main',
        '--permissions',
        'full',
        '--verify',
        'grep -q 2 version.txt',
        '--repairs',
        '0',
      ],
      ...['--branch', 'version/{{ticket}}', '--commit-message', 'Raise {{id}}', '--concurrency', '2'],
    ];
    const env = { PATH: join(example, 'stand-in') + delimiter + process.env.PATH };
    const child = execa(process.execPath, [bin, ...args], { cwd: root, env, reject: false });
    onTestFinished(() => void child.kill('SIGKILL'));
    return child;
  }
  const getResults = () => readResults(join(root, 'results.jsonl'));
  const getIdsByOutcome = (ok: boolean) =>
    getResults().flatMap((result) => (result.ok === ok ? String(result.id) : []));
  const getRequestedIds = () => new Set(requestedIds);

  const killed = spawnBatch(PROMPT);
  const gatesReached = Promise.all(BLOCKED_IDS.map((id) => healthy.gate(id).reached()));
  await Promise.race([gatesReached, killed.then(({ stderr }) => expect.fail(stderr))]);
  killed.kill('SIGKILL');
  expect((await killed).stderr).toContain('claude-code is paused until');
  const firstRunIds = getIdsByOutcome(true);
  expect(firstRunIds).toHaveLength(5);

  shouldBlock = false;
  expect(await spawnBatch(PROMPT)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('9 of 12 done, 3 failed'),
  });
  expect(getRequestedIds()).toEqual(new Set(ids.filter((id) => !firstRunIds.includes(id))));
  expect(new Set(getIdsByOutcome(false))).toEqual(new Set(FAILING_IDS));
  const report = await execa(process.execPath, [bin, 'report', 'results.jsonl'], { cwd: root });
  expect(report.stdout).toMatch(/^9 of 12 succeeded\n.*\n3 × invalid_output: /s);

  const retryArgs = [`${PROMPT} It is in version.txt.`, '--only', 'failed'] as const;
  expect((await spawnBatch(...retryArgs)).exitCode).toBe(0);
  expect(getRequestedIds()).toEqual(new Set(FAILING_IDS));

  const runWithHook = () =>
    spawnBatch(
      ...retryArgs,
      '--on-success',
      `echo "$LLMORCH_ID" >> '${root}/calls'; '${example}/open-pull-request.sh'`,
    );
  writeFileSync(join(getOriginPath('crlf'), 'down'), '');
  expect([(await runWithHook()).exitCode, requestedIds]).toEqual([1, []]);
  rmSync(join(getOriginPath('crlf'), 'down'));
  for (const _iteration of [1, 2]) expect([(await runWithHook()).exitCode, requestedIds]).toEqual([0, []]);

  expect(readFileSync(join(root, 'calls'), 'utf8').split('\n').slice(0, -1)).toEqual([...ids, 'crlf']);
  for (const [index, id] of ids.entries()) {
    const [branch, file] = [`version/${index + 1}`, id === 'monorepo' ? 'src/version.txt' : 'version.txt'];
    expect(readFileSync(join(getOriginPath(id), 'pull-requests'), 'utf8')).toBe(
      `${branch}\nRaise ${id}\nRaised in ${id}.\n`,
    );
    expect(runGit(getOriginPath(id), 'log', '--format=%s', '--numstat', `main..${branch}`)).toBe(
      `Raise ${id}\n\n1\t1\t${file}`,
    );
  }
  expect(new Set(getResults().map(({ provider }) => provider))).toEqual(new Set(['claude-code', 'codex']));
  expect([ids.map(getGitState), existsSync(join(root, 'run'))]).toEqual([initialStates, false]);
});
