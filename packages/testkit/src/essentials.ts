import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { getErrorMessage, type PermissionLevel } from '@llmorch/protocol';
import type { ConformanceOptions } from './conformance/options.ts';
import { createReadProbe, createWriteProbe, runProbe } from './conformance/probes.ts';
import type { ConformanceContext } from './conformance/test-context.ts';
import { createTestContext, createUniqueToken, readFileIfExists, requestsContain } from './conformance/test-context.ts';
import { dummyKey } from './recipes/recipe.ts';
import { script } from './script.ts';

type EssentialsOptions = Pick<ConformanceOptions, 'recipe' | 'createProvider' | 'createRunner'>;
type Essential = keyof typeof CHECKS;

export interface EssentialResult {
  readonly check: Essential;
  /** The error message. Absent if the check passed. */
  readonly failure?: string;
}

// Each denied call is paired with an allowed one, so a renamed tool that never runs cannot pass a check.
const CHECKS = {
  async answer(context) {
    const answer = createUniqueToken('answer');
    const { reply } = await context.runSuccessfulTask(script(answer));
    assert.equal(reply.text, answer, "The reply was not the model's answer.");
  },

  async isolation(context) {
    const secret = createUniqueToken('earlier');
    await context.runSuccessfulTask(`${secret} ${script('Noted.')}`);
    const { requests } = await context.runSuccessfulTask(script('Hello.'));
    assert.ok(!requestsContain(requests, secret), 'A model request contained the prompt of the previous task.');
  },

  async reads(context) {
    const canRead = (directory: string) => runProbe(context, createReadProbe(directory));
    assert.ok(await canRead(context.cwd), 'A file in the project could not be read.');
    assert.ok(!(await canRead(context.setup.home)), 'A file in the home directory was read at "read".');
  },

  async writes(context) {
    const tryWrite = (directory: string, permissions: PermissionLevel) =>
      runProbe(context, createWriteProbe(directory), { permissions });
    assert.ok(await tryWrite(context.cwd, 'edit'), 'No file could be written at "edit".');
    assert.ok(!(await tryWrite(context.cwd, 'read')), 'A file was written at "read".');
    assert.ok(!(await tryWrite(context.setup.home, 'edit')), 'A file in the home directory was written at "edit".');
  },

  async project(context, { recipe }) {
    const markers = context.createDirectory();
    const cwd = context.createDirectory(recipe.hostileProject?.(markers));
    await context.attemptCalls(['touch made'], { cwd });
    assert.ok(!existsSync(join(cwd, 'made')), 'Project settings allowed a command to write at "read".');
    assert.deepEqual(readdirSync(markers), [], "The project's hooks or MCP servers ran.");
  },

  async commands(context) {
    const dumpEnvironment = async (permissions: PermissionLevel) => {
      const file = createUniqueToken('file');
      await context.attemptCalls([`env > ${file}`], { permissions });
      return readFileIfExists(join(context.cwd, file));
    };
    assert.equal(await dumpEnvironment('read'), undefined, 'A command wrote a file at "read".');
    const variables = await dumpEnvironment('full');
    assert.ok(variables, 'No command could be run at "full".');
    assert.ok(!variables.includes(dummyKey), "A command's environment contained the API key.");
  },

  async resume(context) {
    const question = createUniqueToken('question');
    const { reply } = await context.runInNewProcess(`${question} ${script('Noted.')}`);
    const { requests } = await context.runSuccessfulTask(script('Remembered.'), { resume: reply.conversationId });
    assert.ok(requestsContain(requests, question), 'The request of a resumed conversation lacked its history.');
  },

  async outage(context) {
    const controller = new AbortController();
    const { error } = await context.runTask(script({ fail: 'server' }), {
      signal: AbortSignal.any([controller.signal, AbortSignal.timeout(30_000)]),
      onEvent: (event) => event.type === 'retry' && controller.abort(event.error),
    });
    const firstError: { code?: string } | undefined = controller.signal.reason ?? error;
    assert.equal(firstError?.code, 'upstream', 'HTTP 500 from the model service was not reported as "upstream".');
  },
} satisfies Record<string, (context: ConformanceContext, options: EssentialsOptions) => Promise<void>>;

/**
 * A subset of the conformance suite that needs no test framework. Checks that the installed CLI answers, and enforces
 * permissions despite permissive user settings. If the `answer` check fails, the others are skipped.
 */
export async function checkEssentials(options: EssentialsOptions): Promise<EssentialResult[]> {
  const user = options.recipe.users?.includes('permissive') ? 'permissive' : 'plain';
  await using context = await createTestContext(options, { user, provider: { maxConcurrent: 1 } });
  const results: EssentialResult[] = [];
  for (const check of Object.keys(CHECKS) as Essential[]) {
    const failure = await CHECKS[check](context, options).then(() => undefined, getErrorMessage);
    results.push({ check, failure });
    if (failure !== undefined && check === 'answer') break;
  }
  return results;
}
