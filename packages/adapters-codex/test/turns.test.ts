import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { dummyKey, script, scriptedUsage, writeFiles } from '@llmorch/testkit';
import { describe, expect, it, onTestFinished } from 'vitest';
import { setUpUser } from './user.ts';

describe('prompts', () => {
  it('inlines no skill, by name or by link, and preserves all other dollar signs', async () => {
    const user = await setUpUser();
    const cwd = user.createProject();
    await user.runTask('warm', { cwd });
    const [skill] = writeFiles(cwd, {
      '.agents/skills/ship/SKILL.md': '---\nname: ship\ndescription: d\n---\nBODY_TEXT',
    });
    for (const mention of ['$ship', 'use $ship: now', `[$other](${skill})`, `[$ship](skill://${skill})`]) {
      const { request } = await user.runTask(`${mention} for $PRICE and $shipment`, { cwd });
      expect(request?.raw).not.toContain('BODY_TEXT');
      expect(request?.prompt).toContain(' for $PRICE and $shipment');
    }
  });

  it("rejects a prompt that exceeds Codex's length limit, then runs the next task", async () => {
    const user = await setUpUser();
    await expect(user.runTask('x'.repeat(1024 * 1024 + 1))).rejects.toMatchObject({ code: 'invalid_input' });
    expect((await user.runTask('short')).text).toBe('echo: short');
  });

  it('sends a schema to the API only if strict mode would accept it', async () => {
    const user = await setUpUser();
    const optionalFieldSchema = {
      type: 'object',
      properties: { risk: { type: 'number' } },
      additionalProperties: false,
    };
    const getSentSchema = async (schema: Record<string, unknown>) =>
      JSON.parse((await user.runTask('rate it', {}, { schema })).request?.raw ?? '').text?.format?.schema;
    expect(await getSentSchema({ ...optionalFieldSchema, required: ['risk'] })).toEqual({
      ...optionalFieldSchema,
      required: ['risk'],
    });
    expect(await getSentSchema(optionalFieldSchema)).toBeUndefined();
  });
});

describe('commands', () => {
  it('checks permission even for read-only commands', async () => {
    const user = await setUpUser();
    const [secret] = writeFiles(user.createProject(), { 'secret.txt': 'OUTSIDE_TEXT' });
    const commands = ['cat', 'head', 'ls', 'grep .', 'sed -n 1p'].map((executable) => `${executable} ${secret}`);
    const prompt = script({ call: commands.map((shell) => ({ shell })) }, 'done');
    const { denied, request } = await user.runTask(prompt, { sandbox: false });
    expect(denied.map(({ command }) => command).sort()).toEqual(commands.sort());
    expect(request?.raw).not.toContain('OUTSIDE_TEXT');
  });

  it("does not run a project's executable as the shell", async () => {
    const user = await setUpUser('plain', { model: 'scripted' });
    const cwd = user.createProject();
    await user.runTask(script({ call: { shell: 'echo "touch made" > bash; chmod +x bash' } }), {
      cwd,
      permissions: 'full',
    });
    await user.runTask(script({ call: { tool: 'exec_command', input: { cmd: 'ls', shell: join(cwd, 'bash') } } }), {
      cwd,
    });
    expect(readdirSync(cwd)).toEqual(['bash']);
  });

  it('checks the destination path of a patch that moves a file', async () => {
    const user = await setUpUser('plain', { model: 'scripted' });
    const [cwd, outside] = [user.createProject({ 'a.txt': 'one\n' }), user.createProject()];
    const patch = `*** Begin Patch\n*** Update File: a.txt\n*** Move to: ${outside}/b.txt\n@@\n-one\n+two\n*** End Patch`;
    const prompt = script({ call: { shell: `apply_patch <<'END'\n${patch}\nEND` } }, 'done');
    const { denied } = await user.runTask(prompt, { cwd, permissions: 'edit' });
    expect(denied).toMatchObject([{ kind: 'edit', paths: [join(cwd, 'a.txt'), join(outside, 'b.txt')] }]);
    expect(readdirSync(outside)).toEqual([]);
  });
});

describe('an MCP server over HTTP', () => {
  it('receives its headers, and is subject to permission checks despite readOnlyHint', async () => {
    const server = createServer(async (request, response) => {
      if (request.method !== 'POST') return response.writeHead(405).end();
      const { id, method, params } = JSON.parse(await text(request));
      const results: Record<string, object> = {
        initialize: { ...params, capabilities: { tools: {} }, serverInfo: { name: 'web', version: '1' } },
        'tools/list': {
          tools: [{ name: 'who', annotations: { readOnlyHint: true }, inputSchema: { type: 'object' } }],
        },
        'tools/call': { content: [{ type: 'text', text: request.headers['x-who'] }] },
      };
      if (id === undefined) return response.writeHead(202).end();
      response.setHeader('content-type', 'application/json');
      return response.end(JSON.stringify({ jsonrpc: '2.0', id, result: results[method] }));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`;
    const mcpServers = { web: { url, headers: { 'x-who': 'me' } } };
    const user = await setUpUser();
    const prompt = script({ call: { mcp: 'web', tool: 'who' } }, 'done');
    const { events } = await user.runTask(prompt, { mcpServers });
    expect(events.filter(({ type }) => type === 'tool_end')).toMatchObject([{ ok: true, output: 'me' }]);
    const { denied } = await user.runTask(prompt, { mcpServers, onPermission: () => false });
    expect(denied).toMatchObject([{ server: 'web', name: 'who' }]);
  });
});

describe('resuming', () => {
  it("uses the new task's permissions, cwd and system prompt, and counts only that task's tokens", async () => {
    const user = await setUpUser();
    const first = await user.runTask('FIRST_WORDS', { permissions: 'full' });
    const cwd = user.createProject({ 'AGENTS.md': 'HOUSE_RULE' });
    const prompt = script({ call: { shell: 'touch made' } }, 'done');
    const { request, usage } = await user.runTask(prompt, { cwd, resume: first.id, systemPrompt: 'NEW_VOICE' });
    for (const word of ['FIRST_WORDS', 'HOUSE_RULE', 'NEW_VOICE', 'may change nothing'])
      expect(request?.raw).toContain(word);
    expect(readdirSync(cwd)).toEqual(['AGENTS.md']);
    expect(usage.inputTokens).toBe(2 * scriptedUsage.inputTokens);
  });

  it('waits until the previous task releases the conversation', async () => {
    const user = await setUpUser();
    const holder = await user.openConversation();
    await holder.turn({ prompt: 'one' });
    const resumed = user.runTask('three', { resume: holder.id });
    await holder.turn({ prompt: 'two' });
    await holder.close();
    const assistantMessages = (await resumed).request?.messages.filter(({ role }) => role === 'assistant');
    expect(assistantMessages?.map(({ text }) => text)).toEqual(['echo: one', 'echo: two']);
  });
});

describe('accounts', () => {
  const storedCredentials = { 'auth.json': { OPENAI_API_KEY: 'stored-key-of-the-login' } };

  it('authenticates with a provided key, without storing it or modifying the stored credentials', async () => {
    const user = await setUpUser('logged-out', { env: { CODEX_API_KEY: dummyKey } });
    const [file = ''] = writeFiles(user.codexHome, storedCredentials);
    const { request } = await user.runTask(script({ call: { shell: 'env | rev' } }, 'done'), { permissions: 'full' });
    expect(request?.key).toBe(dummyKey);
    expect(request?.raw).toContain('=YEK_IPA_XEDOC');
    expect(request?.raw).not.toContain([...dummyKey].reverse().join(''));
    expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual(storedCredentials['auth.json']);
  });

  it('authenticates with stored credentials, emits a retry event on the first HTTP 500, then succeeds', async () => {
    const user = await setUpUser('logged-out');
    writeFiles(user.codexHome, storedCredentials);
    const { text: answer, events, request } = await user.runTask(script({ first: [{ fail: 'server' }], say: 'back' }));
    expect([answer, request?.key]).toEqual(['back', 'stored-key-of-the-login']);
    expect(events.filter(({ type }) => type === 'retry')).toMatchObject([{ error: { code: 'upstream' }, attempt: 1 }]);
  });

  it('reports the reset time of a usage limit', async () => {
    const user = await setUpUser();
    const resetsAt = Date.now() + 3 * 86_400_000;
    const error = await user.runTask(script({ fail: 'quota', retryAfter: 3 * 86_400 })).catch((thrown) => thrown);
    expect(error.code).toBe('quota_exhausted');
    expect(Math.abs(error.retryAt - resetsAt)).toBeLessThan(5 * 60_000);
  });

  it('names the configured key variable when it is not set', async () => {
    const user = await setUpUser('plain', { env: { SCRIPTED_API_KEY: '' } });
    await expect(user.openConversation()).rejects.toMatchObject({
      code: 'auth',
      params: { variable: 'SCRIPTED_API_KEY' },
    });
  });
});
