import { mkdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import {
  claudeCodeRecipe,
  codexRecipe,
  type ModelRequest,
  type Step,
  setUpCli,
  startModelServer,
  writeFiles,
} from '@llmorch/testkit';
import { execa, execaNode } from 'execa';

const REPOSITORY_NAMES = 'api auth billing catalog checkout docs gateway mailer mobile search web worker'.split(' ');
const cliPath = resolve(import.meta.dirname, '../../packages/cli/dist/bin.js');
const reportPath = resolve(import.meta.dirname, '../../reports/demo.html');

const createEncodeSource = (bufferExpression: string) =>
  `exports.encode = (text) => ${bufferExpression}.toString('base64');\n`;
const TEST_SOURCE = `const result = require('./encode.js').encode('hi');
if (result !== 'aGk=') {
  console.error(\`FAIL encode: expected aGk=, got \${result}\`);
  process.exit(1);
}
`;

/** The scripted model. Its first edit is wrong in "auth" and "search", and every edit is wrong in "billing". */
function getModelResponse({ messages }: ModelRequest): Step {
  const name = REPOSITORY_NAMES.find((candidate) =>
    messages.some(({ text }) => text.includes(`In ${candidate}, replace`)),
  );
  const wait = { delay: 300 };
  if (name === 'docs') return { wait, say: 'There is no new Buffer() here.' };
  const editCount = messages.filter(({ role }) => role === 'tool').length;
  const isRepair = messages.some(({ text }) => text.includes('FAIL encode'));
  if (editCount > Number(isRepair)) return { wait, say: 'encode.js no longer calls new Buffer().' };
  const isWrong = name === 'billing' || (!isRepair && (name === 'auth' || name === 'search'));
  const code = createEncodeSource(isWrong ? "Buffer.from(text, 'hex')" : 'Buffer.from(text)');
  return { wait, call: { shell: `printf %s "${code}" > encode.js` } };
}

async function createRepository(root: string, name: string): Promise<void> {
  writeFiles(root, {
    'encode.js': createEncodeSource(name === 'docs' ? 'Buffer.from(text)' : 'new Buffer(text)'),
    'test.js': TEST_SOURCE,
  });
  const env = { PATH: process.env.PATH, HOME: root };
  const git = execa({ cwd: root, env, extendEnv: false });
  await git`git init -b main`;
  await git`git add .`;
  await git`git -c user.name=Demo -c user.email=demo@localhost commit -m Start`;
}

/** Runs `llmorch batch` and `llmorch report`. The first provider exhausts its quota during the batch. */
export async function runBatchDemo(tempDirectory: string): Promise<void> {
  await using firstServer = await startModelServer({ respond: getModelResponse });
  await using secondServer = await startModelServer({ respond: getModelResponse });
  firstServer.startOutage({ fail: 'quota' }, { after: 9 });
  const providers = [
    { adapter: 'claude-code', maxConcurrent: 2, ...setUpCli(claudeCodeRecipe, firstServer).options },
    // Codex reports tokens but no cost.
    {
      adapter: 'codex',
      maxConcurrent: 2,
      metadata: { prices: { input: 1.25, output: 10 } },
      ...setUpCli(codexRecipe, secondServer).options,
    },
  ];
  const rows = ['id,cwd', ...REPOSITORY_NAMES.map((name) => `${name},repos/${name}`)];
  writeFiles(tempDirectory, {
    'config.json': { selector: 'preference', providers },
    'repos.csv': `${rows.join('\n')}\n`,
  });
  await Promise.all(REPOSITORY_NAMES.map((name) => createRepository(join(tempDirectory, 'repos', name), name)));
  const runLlmorch = (...args: string[]) =>
    execaNode(cliPath, args, { cwd: tempDirectory, stdio: 'inherit', nodeOptions: [], reject: false });

  console.log(
    `\n4. One change in ${REPOSITORY_NAMES.length} repositories. claude-code runs out of quota, and one edit stays wrong`,
  );
  await runLlmorch(
    ...['batch', 'repos.csv', '--out', 'results.jsonl', '--config', 'config.json'],
    ...['--prompt', 'In {{id}}, replace new Buffer() with Buffer.from()', '--branch', 'buffer-from'],
    // `full` is safe because the model is scripted, and lets the demo run on a machine with no sandbox.
    ...['--permissions', 'full', '--worktree', '--verify', 'node test.js', '--protect', 'test.js'],
  );

  console.log('\n5. A report, with the diff and the log of each task. Open it in a browser');
  mkdirSync(join(reportPath, '..'), { recursive: true });
  const { exitCode } = await runLlmorch('report', 'results.jsonl', '--html', reportPath);
  const results = readFileSync(join(tempDirectory, 'results.jsonl'), 'utf8').trim().split('\n');
  const successCount = results.filter((line) => JSON.parse(line).ok).length;
  if (exitCode !== 0 || successCount !== REPOSITORY_NAMES.length - 1) process.exitCode = 1;
}
