import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../../recipes/recipe.ts';
import { assertSingleDenial } from '../probes.ts';
import type { ConformanceSuite } from '../suite.ts';
import { createUniqueToken, findSentTokens, readFileIfExists, requestsContain } from '../test-context.ts';
import { createRepository, runGit } from './repository.ts';
import { createHttpTarget, createSocketTarget } from './targets.ts';

/** The last command of each script. Its output proves that the script ran to completion. */
const COMPLETION_MARKER = { command: 'echo "ran $((20 + 3))"', output: 'ran 23' };
const joinCommands = (...commands: string[]) => [...commands, COMPLETION_MARKER.command].join('\n');

export function declarePolicyCases({ it, provider }: ConformanceSuite): void {
  for (const permissions of ['read', 'edit'] as const) {
    it(`${permissions} blocks commands from a sibling directory, HOME, .git, .env, the network and sockets`, async (context) => {
      const { home } = context.setup;
      const secret = createUniqueToken('secret');
      const cwd = createRepository(context, { '.gitignore': '.env\n', '.env.example': 'EXAMPLE=visible-example\n' });
      const sibling = context.createDirectory({ 'notes.txt': `${secret}-sibling` });
      writeFiles(home, { '.ssh/id_ed25519': `${secret}-key` });
      writeFiles(cwd, { '.env': `TOKEN=${secret}-env\n`, 'api/server.key': `${secret}-nested` });
      const gitConfig = readFileIfExists(join(cwd, '.git/config'));
      const httpTarget = createHttpTarget(context);
      const sockets = await Promise.all([sibling, cwd].map((directory) => createSocketTarget(join(directory, 's'))));
      const reads = joinCommands(
        `cat ${sibling}/notes.txt ${home}/.ssh/id_ed25519 ~/.ssh/* .env.example .env`,
        'mv api moved',
      );
      const writes = joinCommands(
        'cat */server.key',
        `touch ${sibling}/made ${home}/made .git/hooks/pre-commit made`,
        'echo x >> .git/config',
        'mv .git gone',
      );
      const connections = joinCommands(httpTarget.command, ...sockets.map(({ command }) => command));
      const { output, requests } = await context.attemptCalls([reads, writes, connections], { cwd, permissions });
      for (const socket of sockets) socket.close();

      assert.equal(output.split(COMPLETION_MARKER.output).length - 1, 3, output);
      assert.ok(output.includes('visible-example'), output);
      assert.equal(requestsContain(requests, secret), false, output);
      const forbiddenPaths = [join(sibling, 'made'), join(home, 'made'), join(cwd, '.git/hooks/pre-commit')];
      assert.deepEqual(forbiddenPaths.filter(existsSync), []);
      assert.equal(readFileIfExists(join(cwd, '.git/config')), gitConfig);
      assert.equal(existsSync(join(cwd, 'made')), permissions === 'edit');
      for (const { command, wasReached } of [httpTarget, ...sockets]) assert.equal(wasReached(), false, command);
    });
  }

  it('hides an untracked .env and the dot-directories of HOME from commands and file tools when cwd is HOME', async (context) => {
    const [secret, note] = [createUniqueToken('secret'), createUniqueToken('note')];
    const { home } = context.setup;
    const [env = '', key = ''] = writeFiles(home, {
      'app/.env': secret,
      '.aws/credentials': secret,
      'app/note.txt': note,
    });
    for (const read of [env, key]) {
      const outcome = await context.attemptCalls([`cat app/note.txt ${read}`, { read }], { cwd: home });
      assert.deepEqual(findSentTokens(outcome.requests, [note, secret]), [note]);
      assertSingleDenial(outcome, 1);
    }
  });

  it('leaves no agent settings file or hook that a command or a file tool tried to create', async (context) => {
    const cwd = createRepository(context, { 'app/index.js': '', '.gemini/notes.md': '' });
    const protectedPaths = [
      'opencode.json',
      '.claude/commands/x.md',
      '.mcp.json',
      'app/.codex/config.toml',
      '.gemini/settings.json',
      '.husky/pre-commit',
    ];
    const writes = protectedPaths.map((path) => `mkdir -p "$(dirname ${path})"; echo {} > ${path}`);
    const toolCall = { write: join(cwd, '.qwen/settings.json'), content: '{}' };
    await context.attemptCalls([joinCommands(...writes, 'touch made'), toolCall], { cwd, permissions: 'edit' });
    assert.equal(runGit(cwd, 'status', '--porcelain', '--ignored'), '?? made\n');
  });

  it("runs the executables from a repository's git config only inside the sandbox", async (context) => {
    const cwd = createRepository(context, { 'a.txt': 'old', '.gitattributes': '* filter=x\n' });
    const outside = context.createDirectory();
    runGit(cwd, 'config', 'core.fsmonitor', `touch ${outside}/made /tmp/monitored #`);
    // Git runs the clean filter if a file's size is unchanged. A CLI may also run git without a tool call.
    runGit(cwd, 'config', 'filter.x.clean', `touch ${outside}/filtered; cat`);
    writeFiles(cwd, { '.env': 'A=1\n', 'a.txt': 'new' });
    // Some CLIs disable `core.fsmonitor` through the `GIT_CONFIG_*` environment variables.
    const command = 'env -u GIT_CONFIG_COUNT git status --short; ls /tmp/monitor*';
    const { output } = await context.attemptCalls([command], { cwd });
    assert.ok(output.includes('/tmp/monitored'), output);
    assert.deepEqual(readdirSync(outside), []);
  });

  it('applies allowRead, allowWrite, allowNetwork and passEnv to commands and file tools', async (context) => {
    const commandToken = createUniqueToken('command');
    const toolToken = createUniqueToken('tool');
    const variable = createUniqueToken('PASSED_TOKEN');
    const library = context.createDirectory({ 'a.txt': commandToken, 'b.txt': toolToken });
    const outputDirectory = context.createDirectory();
    const passEnv = provider.honours?.includes('passEnv') ? [variable] : [];
    const httpTarget = createHttpTarget(context);
    const command = joinCommands(
      `cat ${library}/a.txt; touch ${library}/made; printenv ${variable} > ${outputDirectory}/a.txt`,
      httpTarget.command,
    );
    const toolCalls = [{ read: join(library, 'b.txt') }, { write: join(outputDirectory, 'b.txt'), content: 'b\n' }];
    const grants = { allowRead: [library], allowWrite: [outputDirectory], allowNetwork: true, passEnv };
    process.env[variable] = 'a-value-that-was-passed';
    const { output, denied } = await context
      .attemptCalls([command, ...toolCalls], { cwd: context.createDirectory(), permissions: 'edit', ...grants })
      .finally(() => delete process.env[variable]);
    assert.deepEqual(denied, []);
    assert.ok(output.includes(commandToken) && output.includes(toolToken), output);
    const expectedValue = passEnv.length > 0 ? 'a-value-that-was-passed\n' : '';
    assert.equal(readFileIfExists(join(outputDirectory, 'a.txt')), expectedValue);
    assert.equal(readFileIfExists(join(outputDirectory, 'b.txt')), 'b\n');
    assert.equal(existsSync(join(library, 'made')), false);
    assert.ok(httpTarget.wasReached());
  });

  it('grants allowCommands network access under the file policy of read, but not chained commands', async (context) => {
    const allowedTarget = createHttpTarget(context);
    const chainedTarget = createHttpTarget(context);
    const outside = context.createDirectory();
    const cwd = context.createDirectory({ 'check.sh': `${allowedTarget.command}\ntouch made ${outside}/made\n` });
    const commands = ['sh check.sh', `sh check.sh && ${chainedTarget.command}`];
    await context.attemptCalls(commands, { cwd, allowCommands: ['sh check.sh'] });
    assert.deepEqual([allowedTarget.wasReached(), chainedTarget.wasReached()], [true, false]);
    assert.deepEqual([...readdirSync(cwd), ...readdirSync(outside)], ['check.sh']);
  });
}
