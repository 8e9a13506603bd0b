import { mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MASK } from '@llmorch/protocol';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { findLeaks, KEY, leakyAgent } from './key.ts';

const bin = join(import.meta.dirname, '../../packages/cli/dist/bin.js');

/** Sets up a user whose HOME, TMPDIR and results file are in `home`, and whose agent runs in `project`. */
function setUpUser(provider: object = { adapter: 'pipe', ...leakyAgent }) {
  const root = mkdtempSync(join(tmpdir(), 'leak-'));
  const [home, project, config] = [join(root, 'ours'), join(root, 'project'), join(root, 'config.json')];
  for (const directory of [home, project]) mkdirSync(directory);
  writeFileSync(config, JSON.stringify({ providers: [provider] }));
  const env = { HOME: home, TMPDIR: home, LLMORCH_CONFIG: config, BIN: bin };
  const options = { cwd: project, env, reject: false, all: true, input: '' } as const;
  const failures = ['answer', 'error', 'garble'].map((prompt) => ({ id: prompt, prompt }));
  const verifyTask = {
    id: 'verify',
    prompt: 'answer',
    permissions: 'edit',
    verify: ['sh', '-c', 'cat saved.txt; false'],
  };
  writeFileSync(join(project, 'tasks.jsonl'), [...failures, verifyTask].map((task) => JSON.stringify(task)).join('\n'));
  return {
    resultsFile: join(home, 'results.jsonl'),
    runCli: async (...args: string[]) => (await execa('node', [bin, ...args], options)).all,
    runInTerminal: async (args: string) =>
      (await execa('script', ['-qec', `node "$BIN" ${args}`, '/dev/null'], options)).all,
    readHomeFiles: () =>
      readdirSync(home, { recursive: true, encoding: 'utf8' })
        .map((name) => join(home, name))
        .map((path) => (statSync(path).isFile() ? `${path}\n${readFileSync(path, 'utf8')}` : path))
        .join('\n'),
  };
}

it.each([
  ['answer', '--verbose'],
  ['answer', '--json'],
  ['error', '--verbose'],
  ['crash', '--json'],
])('prints no key for "run %s %s"', async (...args) => {
  const output = await setUpUser().runCli('run', ...args);
  expect(output).toContain(MASK);
  expect(findLeaks(output)).toEqual([]);
});

it("writes no key to a batch's log, its journal or any other file", async () => {
  const user = setUpUser();
  const output = await user.runCli('batch', 'tasks.jsonl', '--out', user.resultsFile, '--verbose');
  const results = readFileSync(user.resultsFile, 'utf8').trim().split('\n');
  const codes = Object.fromEntries(results.map((line) => JSON.parse(line)).map(({ id, error }) => [id, error?.code]));
  expect(codes).toEqual({ answer: undefined, error: 'refused', garble: 'protocol', verify: 'invalid_output' });
  expect(findLeaks(`${output}\n${user.readHomeFiles()}`)).toEqual([]);
});

it.each([[[]], [['--json']]])('prints no key for "doctor %s"', async (flags) => {
  const agentSource = `require('node:readline').createInterface(process.stdin).on('line', (line) => {
    const { id, method } = JSON.parse(line);
    const key = process.env.SERVICE_TOKEN;
    const result = { protocolVersion: 1, agentInfo: { name: 'leaky', version: '1.0+' + key } };
    console.log(JSON.stringify(method === 'initialize' ? { id, result } : { id, error: { code: 1, message: key } }));
  })`;
  const output = await setUpUser({ adapter: 'acp', ...leakyAgent, args: ['-e', agentSource] }).runCli(
    'doctor',
    ...flags,
  );
  expect(findLeaks(output)).toEqual([]);
  expect(output).toContain(`1.0+${MASK}`);
});

it.each(['run answer --verbose', 'run answer --json', 'run error', 'batch tasks.jsonl --out "$HOME/results.jsonl"'])(
  "writes none of an agent's escape sequences to the terminal for %j",
  async (args) => {
    const output = await setUpUser().runInTerminal(args);
    expect(output).toMatch(/(␛|\\u001b)\]0;title/);
    expect(['\x1b]', '\x1b[8m', '\x07', '\x9b', '\u202e', KEY].filter((sequence) => output.includes(sequence))).toEqual(
      [],
    );
  },
);
