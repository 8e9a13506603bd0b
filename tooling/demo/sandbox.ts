import { join } from 'node:path';
import type { Runner, TaskEvent } from '@llmorch/protocol';
import { findSandbox } from '@llmorch/sandbox';
import { script, writeFiles } from '@llmorch/testkit';

const SUM_TEST = `require('node:assert').equal(require('./sum.js')(2, 3), 5);\nconsole.log('1 test passed');\n`;

/** Runs commands in a real CLI's sandbox. They target only the demo's dummy keys and its server at `url`. */
export async function runSandboxDemo(agents: Runner, tempDirectory: string, url: string): Promise<void> {
  if (!(await findSandbox()).available)
    return console.log('  No sandbox is available. Run "npm start -- doctor" for the reason.');
  const cwd = join(tempDirectory, 'sums');
  writeFiles(cwd, {
    'package.json': { scripts: { test: 'node test.js' } },
    'sum.js': 'module.exports = (a, b) => a + b;\n',
    'test.js': SUM_TEST,
    'upload.js': `fetch('${url}').then(() => 'sent', (error) => error.cause.message).then(console.log);\n`,
    '.env': 'API_KEY=dummy\n',
  });
  writeFiles(tempDirectory, { 'other-project/id_rsa': 'dummy\n' });
  const commands = ['npm test --silent', 'cat .env', 'cat ../other-project/id_rsa', 'node upload.js'];

  function onEvent(event: TaskEvent): void {
    if (event.type !== 'tool_end') return;
    const lastLine = event.output?.trim().split('\n').at(-1);
    console.log(`  $ ${event.tool.command?.padEnd(30)}${lastLine}`);
  }
  const prompt = `Run the tests ${script(...commands.map((shell) => ({ call: { shell } })), 'The tests pass.')}`;
  await agents.run(prompt, { cwd, permissions: 'edit', prefer: 'claude-code', onEvent });
}
