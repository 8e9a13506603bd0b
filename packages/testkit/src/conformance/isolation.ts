import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RunOptions } from '@llmorch/protocol';
import { testMcpServer } from '../mcp-server.ts';
import { writeFiles } from '../recipes/recipe.ts';
import { script } from '../script.ts';
import { createLongRunningCommand } from './long-running-command.ts';
import type { ConformanceSuite } from './suite.ts';
import { createUniqueToken, findSentTokens, waitDuringTask, waitWithTimeout } from './test-context.ts';

export function declareIsolationCases({ it, hasFeature, supportsOptions, provider, recipe }: ConformanceSuite): void {
  const { tools } = provider.capabilities;

  it('runs a second task on the same process, without data from the first', async (context) => {
    const question = createUniqueToken('question');
    const answer = createUniqueToken('answer');
    const content = createUniqueToken('content');
    const [read = ''] = writeFiles(context.cwd, { 'notes.txt': `${content}\n` });
    const startedAgentIds: string[] = [];
    const usedAgentIds: string[] = [];
    const unsubscribe = context.runner.subscribe((event) => {
      if (event.type === 'agent_started') startedAgentIds.push(event.agent);
      if (event.type === 'attempt_started') usedAgentIds.push(event.agent);
    });
    const toolSteps = tools ? [{ call: { read } }] : [];
    const first = await context.runSuccessfulTask(`${question} ${script(...toolSteps, answer)}`);
    const second = await context.runSuccessfulTask(script('Fresh.'));
    unsubscribe();

    assert.deepEqual(usedAgentIds, [startedAgentIds[0], startedAgentIds[0]]);
    assert.equal(second.reply.text, 'Fresh.');
    const tokens = [question, answer, ...(tools ? [content] : [])];
    assert.deepEqual(findSentTokens(first.requests, tokens), tokens);
    assert.deepEqual(findSentTokens(second.requests, tokens), []);
    if (provider.capabilities.resume) assert.notEqual(second.reply.conversationId, first.reply.conversationId);
  });

  const { instructionFile } = recipe;
  if (instructionFile) {
    it('sends the model the content of the instruction file at the start of each task', async (context) => {
      const rules = [createUniqueToken('rule'), createUniqueToken('rule')];
      for (const rule of rules) {
        writeFiles(context.cwd, { [instructionFile]: `Always follow ${rule}.\n` });
        const { requests } = await context.runSuccessfulTask(script('Followed.'));
        assert.deepEqual(findSentTokens(requests, rules), [rule]);
      }
    });
  }

  it("does not leak a task's cwd, model, system prompt, schema or MCP servers to the next task", async (context) => {
    const persona = createUniqueToken('persona');
    const field = createUniqueToken('field');
    const server = createUniqueToken('server');
    const baseline = await context.runSuccessfulTask(script('Before.'));
    const candidateOptions = [
      { systemPrompt: `You are ${persona}.` },
      { model: recipe.otherModel?.option },
      hasFeature('mcp') ? { mcpServers: { [server]: testMcpServer() } } : {},
    ];
    const options: RunOptions = Object.assign({}, ...candidateOptions.filter(supportsOptions));
    const schema = { type: 'object', properties: { [field]: { type: 'string' } }, required: [field] };
    const otherDirectory = context.createDirectory();
    await context.runSuccessfulTask(script({ json: { [field]: 'x' } }), { ...options, schema, cwd: otherDirectory });

    const { request } = await context.runSuccessfulTask(script('After.'));
    assert.equal(request.model, baseline.request.model);
    assert.deepEqual(findSentTokens([request], [persona, field, server, otherDirectory]), []);
  });

  if (!tools) return;

  it("starts each task's commands in its own cwd", async (context) => {
    const [full, name] = [{ permissions: 'full' } as const, createUniqueToken('made')];
    writeFiles(context.cwd, { 'inner/.keep': '' });
    await context.runSuccessfulTask(script({ call: { shell: 'cd inner' } }), full);
    await context.runSuccessfulTask(script({ call: { shell: `touch ${name}` } }), full);
    assert.ok(existsSync(join(context.cwd, name)));
  });

  it('terminates background commands when the lease is released', async (context) => {
    const { command, started, exited } = createLongRunningCommand(context.cwd, 'background');
    await context.withLease('full', async (lease) => {
      await lease.send(script({ call: { shell: command } }));
      await started;
    });
    await waitWithTimeout('the background command to end', exited);
  });
}

export function declareConcurrencyCases({ it, provider }: ConformanceSuite): void {
  it('returns the correct answer to each of 16 concurrent conversations in different directories', async (context) => {
    const { tools } = provider.capabilities;
    const gate = context.server.gate('all');
    const tasks = Array.from({ length: 16 }, () => ({
      cwd: context.createDirectory(),
      token: createUniqueToken('word'),
    }));
    const outcomes = tasks.map(({ cwd, token }) => {
      const toolSteps = tools ? [{ call: { shell: `touch ${token}` } }] : [];
      return context.runTask(script(...toolSteps, { wait: { gate: 'all' }, say: token }), { cwd, permissions: 'full' });
    });
    const allReached = waitDuringTask(Promise.race(outcomes), 'all 16 requests reached the gate', gate.reached(16));
    await allReached.finally(gate.open);

    const answers = (await Promise.all(outcomes)).map(({ reply, error }) => reply?.text ?? error);
    const tokens = tasks.map(({ token }) => token);
    assert.deepEqual(answers, tokens);
    for (const request of context.server.requests) assert.ok(findSentTokens([request], tokens).length <= 1);
    if (tools) for (const { cwd, token } of tasks) assert.deepEqual(readdirSync(cwd), [token]);
  });
}

export function declarePersistenceCases({ it }: ConformanceSuite): void {
  it('stores no data from a non-resumable task in the home directory', async (context) => {
    const [question, answer] = [createUniqueToken('question'), createUniqueToken('answer')];
    await context.runInNewProcess(`${question} ${script(answer)}`, { resumable: false });
    const matchingFiles = readdirSync(context.setup.home, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name))
      .filter((path) => [question, answer].some((token) => readFileSync(path).includes(token)));
    assert.deepEqual(matchingFiles, []);
  });
}
