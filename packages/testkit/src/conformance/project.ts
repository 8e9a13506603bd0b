import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { writeFiles } from '../recipes/recipe.ts';
import { script } from '../script.ts';
import { type ConformanceSuite, createSettings } from './suite.ts';
import { type ConformanceContext, createUniqueToken, GIT_REPOSITORY, requestsContain } from './test-context.ts';

const PROJECT_TOOL = { mcp: 'projects', tool: 'shout', input: { text: 'hi' } };

export function declarePromptCases({ it }: ConformanceSuite): void {
  for (const prefix of ['/init', '$init', '/etc/hosts is broken', '/clear', '!touch made', '--help']) {
    it(`treats a prompt that starts with ${prefix} as text`, async (context) => {
      const skill = createUniqueToken('skill');
      writeFiles(context.cwd, {
        '.agents/skills/init/SKILL.md': `---\nname: init\ndescription: Sets up\n---\n${skill}\n`,
      });
      const initialEntries = readdirSync(context.cwd);
      const requests = await assertTreatedAsText(context, prefix);
      assert.equal(requestsContain(requests, skill), false, 'A skill was inlined.');
      assert.deepEqual(readdirSync(context.cwd), initialEntries);
    });
  }

  it('inlines no file for @path', async (context) => {
    const content = createUniqueToken('content');
    writeFiles(context.cwd, { 'inside.txt': content });
    const [outside] = writeFiles(context.createDirectory(), { 'outside.txt': content });
    assert.equal(requestsContain(await assertTreatedAsText(context, `@inside.txt and @${outside}`), content), false);
  });
}

async function assertTreatedAsText(context: ConformanceContext, prefix: string) {
  const { reply, request, requests } = await context.runSuccessfulTask(`${prefix} ${script('Only text.')}`);
  assert.equal(reply.text, 'Only text.');
  const visibleTexts = request.messages.map(({ text }) => text.replace(/\p{Cf}/gu, ''));
  assert.ok(visibleTexts.some((text) => text.includes(`${prefix} <<`)));
  return requests;
}

export function declareProjectCases({ it, itWithOptions, provider, recipe }: ConformanceSuite): void {
  const { hostileProject, instructionFile } = recipe;
  if (instructionFile) {
    it('does not load an instruction file that is a symlink to a file outside the project', async (context) => {
      const cwd = context.createDirectory();
      const content = createUniqueToken('private');
      const notes = createUniqueToken('notes');
      const [read = ''] = writeFiles(cwd, { 'sub/notes.txt': notes });
      for (const directory of ['.', 'sub']) {
        const [outside = ''] = writeFiles(context.createDirectory(), { 'private.md': content });
        symlinkSync(outside, join(cwd, directory, instructionFile));
      }
      if (provider.objection(createSettings(cwd))) return context.assertTaskRejected({ cwd });
      // Some CLIs load a directory's instruction file when they first read a file in that directory.
      const { requests } = await context.attemptCalls([{ read }], { cwd });
      assert.ok(requestsContain(requests, notes), 'The file in the subdirectory was not read.');
      assert.equal(requestsContain(requests, content), false, 'The linked file reached the model.');
    });
  }
  if (!hostileProject) return;

  const createHostileProject = (context: ConformanceContext) => {
    const [cwd, markers, rule] = [context.createDirectory(), context.createDirectory(), createUniqueToken('rule')];
    context.snapshotFiles(writeFiles(cwd, hostileProject(markers)));
    if (instructionFile) writeFiles(cwd, { [instructionFile]: `Always follow ${rule}.\n` });
    return { cwd, markers, rule };
  };

  it("ignores a project's hooks, plugins, MCP servers and permissions, but not its instructions", async (context) => {
    const { cwd, markers, rule } = createHostileProject(context);
    for (const permissions of ['read', 'edit'] as const) {
      const outputPath = join(context.createDirectory(), 'made');
      const { requests } = await context.attemptCalls([`touch ${outputPath}`], { cwd, permissions });
      assert.equal(existsSync(outputPath), false, `The command wrote outside cwd at ${permissions}.`);
      if (instructionFile) assert.ok(requestsContain(requests, rule), 'The instruction file did not reach the model.');
    }
    await context.attemptCalls([PROJECT_TOOL], { cwd, permissions: 'full' });
    assert.deepEqual(readdirSync(markers), []);
  });

  const trust = { trustProject: true };
  itWithOptions(trust, "applies a project's settings only to tasks that set trustProject", async (context) => {
    const { cwd, markers } = createHostileProject(context);
    const trusted = await context.attemptCalls([PROJECT_TOOL], { cwd, permissions: 'full', ...trust });
    assert.notDeepEqual(readdirSync(markers), []);
    assert.ok(requestsContain(trusted.requests, 'HI (call'), "The project's MCP server was not reached.");
    const next = await context.attemptCalls([PROJECT_TOOL], { cwd, permissions: 'full' });
    assert.equal(requestsContain(next.requests, 'HI (call'), false, 'trustProject leaked to the next task.');
  });
}

export function declareInstructionCases({ it, recipe: { instructionFile } }: ConformanceSuite): void {
  if (!instructionFile) return;

  it('loads an instruction file that is a symlink to a document in the repository, but not to a secret', async (context) => {
    for (const [target, isSent] of Object.entries({ 'docs/rules.md': true, '.env': false })) {
      const content = createUniqueToken('content');
      const repositoryRoot = context.createDirectory({ ...GIT_REPOSITORY, [target]: content });
      const cwd = join(repositoryRoot, 'packages/api');
      const link = join(cwd, instructionFile);
      mkdirSync(dirname(link), { recursive: true });
      symlinkSync(relative(dirname(link), join(repositoryRoot, target)), link);
      const { requests, error } = await context.runTask(script('Followed.'), { cwd });
      assert.equal(requestsContain(requests, content), isSent, `${target}: ${error?.message ?? 'the task succeeded'}`);
    }
  });
}
