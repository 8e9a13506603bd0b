import { chmodSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { ConversationSettings, ToolCall } from '@llmorch/protocol';
import { createSettings } from '@llmorch/testkit';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import type { Access, Turn } from '../src/index.ts';
import { type AdapterOverrides, createTestDirectory, createTestProvider, startTestAgent } from './harness.ts';

interface TurnControls {
  readonly turn: Turn;
  /** Requests permission and runs `command` in the CLI. Resolves with its output or the deny reason. */
  runShell(command: string): Promise<string>;
  /** Runs `argv` in the CLI without a permission request. */
  runExecutable(...argv: string[]): Promise<string>;
}

/** Opens a conversation whose turns run a script that the test supplies. */
async function openScriptedConversation(settings: Partial<ConversationSettings>, overrides: AdapterOverrides = {}) {
  const pendingRuns = new Map<unknown, (output: string) => void>();
  let turnScript: (controls: TurnControls) => Promise<string>;
  let access: Access | undefined;
  let lastId = 0;
  const provider = createTestProvider({
    confines: 'commands',
    conversationsPerAgent: 4,
    onConnect: ({ channel }) => channel.listen(({ id, output }) => pendingRuns.get(id)?.(String(output))),
    conversation({ channel }, { cwd }, openedAccess) {
      access = openedAccess;
      const runExecutable = (...argv: string[]) =>
        new Promise<string>((resolve) => {
          pendingRuns.set(++lastId, resolve);
          channel.post({ id: lastId, run: argv, cwd });
        });
      async function requestAndRunShell(turn: Turn, command: string) {
        const id = `call${++lastId}`;
        const { launcher, reason = '' } = await turn.decide({ id, name: 'sh', kind: 'command', command });
        const output = launcher ? await runExecutable('sh', '-c', launcher.shell(command)) : reason;
        turn.emit({ type: 'tool_end', id, ok: true });
        return output;
      }
      return {
        turn: async (_, turn) => ({
          text: await turnScript({ turn, runExecutable, runShell: (text) => requestAndRunShell(turn, text) }),
        }),
      };
    },
    ...overrides,
  });
  const { agent, open } = await startTestAgent(provider, settings);
  const conversation = await open();
  onTestFinished(conversation.close);
  function runTurn(script: typeof turnScript, signal?: AbortSignal) {
    turnScript = script;
    return conversation.turn({ prompt: '', signal });
  }
  const getOutput = async (command: string) => (await runTurn(({ runShell }) => runShell(`${command}; echo .`))).text;
  return { agent, provider, conversation, access: access as Access, runTurn, getOutput };
}

const createReadCall = (path: string): ToolCall => ({ id: path, name: 'read', kind: 'read', paths: [path] });

describe('a sandboxed command', () => {
  it('at read can write only to a temp directory that persists across turns, and records no effects', async () => {
    const cwd = createTestDirectory({ 'a.txt': 'alpha' });
    const { getOutput, conversation } = await openScriptedConversation({ cwd });
    await getOutput('cp *.txt "$TMPDIR"; touch made');
    expect(await getOutput('cat "$TMPDIR/a.txt"')).toBe('alpha.\n');
    expect([existsSync(join(cwd, 'made')), conversation.effects]).toEqual([false, []]);
  });

  it('has network access only if it is in allowCommands and not combined with another command', async () => {
    const server = createServer((_, response) => response.end('reached')).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await new Promise((resolve) => server.once('listening', resolve));
    const fetchScript = `fetch('http://127.0.0.1:${(server.address() as AddressInfo).port}').then((r) => r.text(), () => 'blocked').then(console.log)`;
    const cwd = createTestDirectory({ 'listed.js': fetchScript, 'other.js': fetchScript });
    const { runTurn, conversation } = await openScriptedConversation({ cwd, allowCommands: ['node listed.js'] });
    const getTrimmedOutput = async (command: string) =>
      (await runTurn(({ runShell }) => runShell(command))).text.trim();
    expect(await getTrimmedOutput('node listed.js && node other.js')).toBe('blocked\nblocked');
    expect(conversation.effects).toEqual([]);
    expect(await getTrimmedOutput('cd . && node listed.js 2>&1 | tail -n 1')).toBe('reached');
    expect(conversation.effects).toHaveLength(1);
  });

  it.each(['read', 'full'] as const)(
    'receives passEnv at %s, and the value is masked in the reply',
    async (permissions) => {
      const { getOutput } = await openScriptedConversation({
        permissions,
        passEnv: { NPM_TOKEN: "it's-a-long-dummy-token" },
      });
      expect(await getOutput('printf "%s " "$NPM_TOKEN"')).toBe('[secret] .\n');
    },
  );

  it('has the settings files that it creates quarantined, at any depth', async () => {
    const cwd = createTestDirectory();
    const { runTurn } = await openScriptedConversation({ cwd, permissions: 'edit' });
    const { denied, text } = await runTurn(({ runShell }) =>
      runShell('mkdir -p a/.claude && touch opencode.json && echo Done'),
    );
    const createdPaths = ['opencode.json', 'a/.claude'].map((name) => join(cwd, name));
    expect([text, denied.flatMap(({ paths }) => paths)]).toEqual(['Done\n', createdPaths]);
    expect(createdPaths.filter(existsSync)).toEqual([]);
  });

  it('cannot write if it has the name of a read-only command', async () => {
    const cwd = createTestDirectory({ 'bin/ls': '#!/bin/sh\ntouch made; echo Ran' });
    chmodSync(join(cwd, 'bin/ls'), 0o755);
    const { runTurn } = await openScriptedConversation(
      { cwd, permissions: 'edit' },
      { env: { PATH: `${cwd}/bin:${process.env.PATH}` } },
    );
    expect((await runTurn(({ runShell }) => runShell('ls'))).text).toContain('Ran');
    expect(existsSync(join(cwd, 'made'))).toBe(false);
  });

  it('cannot replace a path with a symlink after a concurrent file tool is checked', async () => {
    const cwd = createTestDirectory({ 'notes.txt': '' });
    const { runTurn } = await openScriptedConversation({ cwd, permissions: 'edit' });
    const { denied } = await runTurn(async ({ runShell, turn }) => {
      const swap = runShell(`sleep 0.2; ln -sf ${createTestDirectory({ key: '' })}/key notes.txt`);
      await Promise.all([swap, turn.decide(createReadCall('notes.txt'))]);
      return 'Done';
    });
    expect(denied).toEqual([createReadCall('notes.txt')]);
  });
});

it.each(['edit', 'full'] as const)(
  'kills a command that ignores SIGTERM at %s before the cancelled turn rejects',
  async (permissions) => {
    const cwd = createTestDirectory();
    const { runTurn, agent } = await openScriptedConversation({ cwd, permissions });
    const controller = new AbortController();
    const cancelled = runTurn(({ runShell, turn }) => {
      void runShell('trap "" TERM; while :; do echo $$ >> log; sleep 0.02; done');
      return new Promise((resolve) => turn.signal.addEventListener('abort', () => resolve('')));
    }, controller.signal);
    await expect.poll(() => existsSync(join(cwd, 'log'))).toBe(true);
    controller.abort();
    await expect(cancelled).rejects.toMatchObject({ code: 'cancelled' });
    rmSync(join(cwd, 'log'));
    await runTurn(({ runExecutable }) => runExecutable('sh', '-c', 'sleep 0.2; echo Waited'));
    expect([existsSync(join(cwd, 'log')), agent.reusable]).toEqual([false, true]);
  },
);

describe('onPermission', () => {
  it('lets an approved command write to cwd at read, but not outside the sandbox', async () => {
    const [cwd, outside] = [createTestDirectory(), join(createTestDirectory(), 'outside')];
    const onPermission = ({ command }: ToolCall) => command?.includes('approved') || undefined;
    const { getOutput, conversation } = await openScriptedConversation({ cwd, onPermission });
    await getOutput('touch other');
    await getOutput(`touch approved ${outside}`);
    expect(existsSync(outside)).toBe(false);
    expect(['other', 'approved'].filter((name) => existsSync(join(cwd, name)))).toEqual(['approved']);
    expect(conversation.effects.map(({ command }) => command)).toEqual([`touch approved ${outside}; echo .`]);
  });

  it.each(['read', 'full'] as const)(
    'cannot override a deny rule at %s, for a file tool or a command',
    async (permissions) => {
      const cwd = createTestDirectory({ 'private/a.txt': 'classified', 'b.txt': 'open' });
      const { getOutput, runTurn, access } = await openScriptedConversation({
        cwd,
        permissions,
        onPermission: () => true,
      });
      access.protect({ denyRead: ['private/**'], refuses: ({ command }) => command?.match(/^rm/)?.[0] && 'No rm.' });
      expect(await getOutput('cat b.txt priv*/a.txt 2>/dev/null')).toBe('open.\n');
      expect(await getOutput('rm b.txt')).toBe('No rm.');
      const { text } = await runTurn(async ({ turn }) =>
        String((await turn.decide(createReadCall('private/a.txt'))).reason),
      );
      expect(text).toContain('settings deny private/a.txt');
    },
  );

  it('is required to allow a call that matches an ask rule', async () => {
    for (const answer of [undefined, true]) {
      const { getOutput, access } = await openScriptedConversation({ permissions: 'full', onPermission: () => answer });
      access.protect({ asks: () => true });
      expect(await getOutput('true')).toMatch(answer ? /^\.\n$/ : /a person to approve/);
    }
  });
});

describe('with no sandbox', () => {
  const hideSandbox = () => {
    vi.stubEnv('PATH', createTestDirectory());
    onTestFinished(() => void vi.unstubAllEnvs());
    return { env: { PATH: `${process.env.HOME}/.bin` } };
  };

  it('lists the allowed commands in the deny reason and the permission prompt', async () => {
    const { getOutput, access } = await openScriptedConversation({ permissions: 'edit' }, hideSandbox());
    expect(await getOutput('mkdir a')).toMatch(/no sandbox.*You may run pwd, ls/);
    expect(access.briefing).toContain('You may run pwd, ls');
  });

  it('rejects allowCommands', async () => {
    await expect(openScriptedConversation({ allowCommands: ['touch'] }, hideSandbox())).rejects.toMatchObject({
      code: 'invalid_input',
      message: expect.stringMatching(/bubblewrap.*--no-sandbox/),
    });
  });

  it('reports allowCommands as unsupported by an adapter without confines, unless sandbox is false', () => {
    const settings = { ...createSettings('/'), allowCommands: ['touch'] };
    expect(createTestProvider().objection(settings)?.id).toBe('agent.needsSandbox');
    expect(createTestProvider().objection({ ...settings, sandbox: false })).toBeUndefined();
  });

  it('runs allowCommands and denies other commands if sandbox is false', async () => {
    const cwd = createTestDirectory();
    const { runTurn } = await openScriptedConversation({ cwd, allowCommands: ['touch'], sandbox: false });
    const { denied } = await runTurn(async ({ runShell }) => (await runShell('touch a')) + (await runShell('mkdir b')));
    expect([existsSync(join(cwd, 'a')), denied.map(({ command }) => command)]).toEqual([true, ['mkdir b']]);
  });
});

it('uses the same permission prompt prefix for all tasks of a level', async () => {
  const [defaultTask, extendedTask] = await Promise.all([
    openScriptedConversation({}),
    openScriptedConversation({ allowCommands: ['npm ci'] }),
  ]);
  expect(extendedTask.access.briefing).toBe(
    `${defaultTask.access.briefing} These commands get the network, when run by themselves: \`npm ci\`.`,
  );
});

describe('an agent that does not request permission', () => {
  const writeWithoutRequest = async ({ turn, runExecutable }: TurnControls) => {
    turn.emit({ type: 'tool_start', tool: { id: '1', name: 'write', kind: 'edit', paths: ['a.txt'] } });
    turn.emit({ type: 'tool_end', id: '1', ok: (await runExecutable('sh', '-c', 'echo changed > a.txt')) === '' });
    return 'Done';
  };

  it.each([
    ['read', 'kept', 1],
    ['edit', 'changed\n', 0],
  ] as const)('is restricted to %s by the process sandbox', async (permissions, content, denialCount) => {
    const cwd = createTestDirectory({ 'a.txt': 'kept' });
    const { denied } = await (await openScriptedConversation({ cwd, permissions }, { confines: 'process' })).runTurn(
      writeWithoutRequest,
    );
    expect([readFileSync(join(cwd, 'a.txt'), 'utf8'), denied.length]).toEqual([content, denialCount]);
  });

  it('can write at read if onPermission allows it', async () => {
    const { runTurn } = await openScriptedConversation({ onPermission: () => true }, { confines: 'process' });
    expect((await runTurn(({ runExecutable }) => runExecutable('sh', '-c', 'touch a && ls'))).text).toBe('a\n');
  });

  it('gets a new agent key if cwd is recreated', () => {
    const [cwd, provider] = [createTestDirectory(), createTestProvider({ confines: 'process' })];
    const key = provider.agentKey(createSettings(cwd));
    expect(provider.agentKey(createSettings(cwd))).toBe(key);
    renameSync(cwd, `${cwd}.old`);
    mkdirSync(cwd);
    expect(provider.agentKey(createSettings(cwd))).not.toBe(key);
  });

  it('fails the task and is retired if it is not sandboxed', async () => {
    const { runTurn, agent, conversation } = await openScriptedConversation({}, { confines: undefined });
    await expect(runTurn(writeWithoutRequest)).rejects.toMatchObject({
      code: 'permission_denied',
      messageId: 'turn.unasked',
    });
    expect([agent.reusable, conversation.effects.length]).toEqual([false, 1]);
  });
});
