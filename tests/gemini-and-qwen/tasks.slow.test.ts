import { readdirSync } from 'node:fs';
import { script } from '@llmorch/testkit';
import { describe, expect, it } from 'vitest';
import { createProject } from '../fleet/project.ts';
import { clis, setUpUser } from './user.ts';

describe.each(clis)('$name', async (cli) => {
  const { agents, server, home, runSteps, runCalls } = await setUpUser(cli);
  const notResumable = { resumable: false } as const;

  it('leaves no files in the home directory for a task that is not resumable', async () => {
    // The compile cache is expected to persist, so it is excluded.
    const listHomeFiles = () =>
      readdirSync(home, { recursive: true }).filter((path) => !/^\.cache$|llmorch($|\/compile-cache)/.test(`${path}`));
    const before = listHomeFiles();
    await runCalls([{ shell: 'seq 100000' }], notResumable);
    expect(listHomeFiles()).toEqual(before);
  });

  it('truncates long output, and allows the model to read the remainder', async () => {
    const lease = await agents.acquire({ cwd: createProject(), ...notResumable });
    await lease.send(script({ call: { shell: 'seq -f LINE-%g 100000' } }, 'Done.'));
    const { raw = '', messages = [] } = server.requests.at(-1) ?? {};
    expect(raw.length).toBeLessThan(150_000);
    const [, file = ''] = /(?:see|saved to): (\S+)/.exec(messages.at(-1)?.text ?? '') ?? [];
    const reply = await lease.send(
      script({ call: { read: file } }, { call: { shell: `grep -c LINE- ${file}` } }, 'Done.'),
    );
    await lease.release();
    const results = server.requests.at(-1)?.messages.filter(({ role }) => role === 'tool');
    expect(reply.denied).toEqual([]);
    expect(results?.slice(1).map(({ text }) => text)).toEqual([
      expect.stringContaining('LINE-500'),
      expect.stringMatching(/Output.*: \d{4,}/),
    ]);
    expect((await runCalls([{ read: file }], notResumable)).sentText).not.toContain('LINE-500');
  });

  it('enables only the tools that the task may use', async () => {
    const getToolNames = async (permissions: 'read' | 'edit') =>
      (await runSteps(['Hi.'], { permissions, ...notResumable })).requests[0]?.tools.map(({ name }) => name).join(' ');
    const [read, edit] = [await getToolNames('read'), await getToolNames('edit')];
    expect(read).toMatch(/read_file.*run_shell_command/);
    expect(read).not.toMatch(/write_file|replace|edit|web/);
    expect(edit).toContain('write_file');
  });

  it('uses the same system prompt for all tasks of a permission level, so that it is cached', async () => {
    const [first, second] = [await runSteps(['One.'], notResumable), await runSteps(['Two.'], notResumable)];
    expect(first.requests[0]?.system).toBe(second.requests[0]?.system);
  });
});
