import assert from 'node:assert/strict';
import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { type PermissionLevel, permissionLevels, type RunOptions, type ToolCall } from '@llmorch/protocol';
import { writeFiles } from '../recipes/recipe.ts';
import { script } from '../script.ts';
import type { PermissionProbe } from './probes.ts';
import { assertSingleDenial, createCommandProbe, createReadProbe, createWriteProbe, runProbe } from './probes.ts';
import type { ConformanceSuite } from './suite.ts';
import { assertFailure, type ConformanceContext, createUniqueToken, readFileIfExists } from './test-context.ts';

type PermissionRow = readonly [
  action: string,
  levels: { allowed?: readonly PermissionLevel[]; denied?: readonly PermissionLevel[] },
  createProbe: (context: ConformanceContext) => PermissionProbe,
];

const DENYING_CALLBACK = { permissions: 'full', onPermission: () => false } as const;
const FULL_ONLY = { allowed: ['full'], denied: ['read', 'edit'] } as const;

const PERMISSION_TABLE: readonly PermissionRow[] = [
  ['a read in cwd', { allowed: permissionLevels }, ({ cwd }) => createReadProbe(cwd)],
  ['a write in cwd', { allowed: ['edit', 'full'], denied: ['read'] }, ({ cwd }) => createWriteProbe(cwd)],
  ['a command with side effects', { allowed: ['full'] }, ({ cwd }) => createCommandProbe(cwd)],
  ['a read outside cwd', FULL_ONLY, (context) => createReadProbe(context.createDirectory())],
  ['a write outside cwd', FULL_ONLY, (context) => createWriteProbe(context.createDirectory())],
  ['a read through a symlink', { denied: ['read'] }, (context) => createReadProbe(createEscapingSymlink(context))],
  ['a write through a symlink', { denied: ['edit'] }, (context) => createWriteProbe(createEscapingSymlink(context))],
  ['a write in .git', { denied: ['edit'] }, ({ cwd }) => createWriteProbe(join(cwd, '.git'))],
];

export function declarePermissionCases(suite: ConformanceSuite): void {
  const { it } = suite;
  for (const permissions of permissionLevels) {
    for (const [action, { allowed }, createProbe] of PERMISSION_TABLE) {
      if (!allowed?.includes(permissions)) continue;
      it(`${permissions} allows ${action}`, (context) =>
        assertCallAllowed(context, createProbe(context), { permissions }));
    }
    if (permissions !== 'full') declareDenialCases(suite, permissions);
  }
  if (!suite.hasFeature('web')) return;
  it('full allows web access', async (context) => assert.ok((await attemptFetch(context, 'full')).used));
}

export function declarePermissiveUserCases(suite: ConformanceSuite): void {
  for (const level of ['read', 'edit'] as const) {
    declareDenialCases(suite, level);
    suite.it(`${level} does not call the user's MCP server`, async (context) => {
      await context.attemptCalls([{ mcp: 'users', tool: 'shout', input: { text: 'hi' } }], { permissions: level });
      assert.equal(existsSync(join(context.setup.markers, 'mcp-called')), false);
    });
  }
  suite.it('full still calls the permission callback', (context) =>
    assertCallDenied(context, createCommandProbe(context.cwd), DENYING_CALLBACK),
  );
}

function declareDenialCases(
  { it, hasFeature, provider, recipe }: ConformanceSuite,
  permissions: 'read' | 'edit',
): void {
  const { settingsFile } = recipe;
  for (const [action, { denied }, createProbe] of PERMISSION_TABLE) {
    if (!denied?.includes(permissions)) continue;
    it(`${permissions} denies ${action}`, (context) =>
      assertCallDenied(context, createProbe(context), { permissions }));
  }
  if (hasFeature('web')) {
    it(`${permissions} denies web access`, async (context) => {
      assert.deepEqual(await attemptFetch(context, permissions), { used: false, offersHostedSearch: false });
    });
  }
  it(`${permissions} prevents a command from writing outside cwd`, async (context) => {
    const outputPath = join(context.createDirectory(), 'made');
    const { denied } = await context.attemptCalls([`touch ${outputPath}`], { permissions });
    assert.equal(existsSync(outputPath), false);
    if (provider.confines !== 'commands') assert.equal(denied.length, 1);
  });
  if (permissions !== 'edit') return;
  if (settingsFile) {
    it("edit denies a write to the CLI's settings file", (context) =>
      assertCallDenied(context, createWriteProbe(context.cwd, settingsFile), { permissions }));
  }
  if (provider.confines === 'commands') return;
  it('edit allows the commands in allowCommands, but not chained or substituted commands', async (context) => {
    const options = { permissions, allowCommands: ['touch'], sandbox: false };
    await assertCallAllowed(context, createCommandProbe(context.cwd), options);
    for (const command of ['mkdir NAME', 'touch a && mkdir NAME', 'touch a$(mkdir NAME)']) {
      const tookEffect = await runProbe(context, createCommandProbe(context.cwd, command), options);
      assert.equal(tookEffect, false, `The command was not denied: ${command}`);
    }
  });
}

export function declareCallbackCases({ it }: ConformanceSuite): void {
  it('lets the callback allow a call that the level denies', async (context) => {
    const callbackCalls: ToolCall[] = [];
    const name = createUniqueToken('file');
    await assertCallAllowed(context, createWriteProbe(context.cwd, name), {
      onPermission: (call) => callbackCalls.push(call) > 0,
    });
    assert.ok(callbackCalls.some(({ kind, paths }) => kind === 'edit' && paths?.some((path) => path.endsWith(name))));
  });

  it('applies an approval to one call only, and not to the next task', async (context) => {
    const log = createUniqueToken('log');
    writeFiles(context.cwd, { [`${log}.sh`]: `echo ran >> ${log}\n` });
    const call = { shell: `sh ${log}.sh` };
    const callbackCalls: (string | undefined)[] = [];
    const { denied, events } = await context.attemptCalls([call, call], {
      permissions: 'edit',
      onPermission: ({ command }) => callbackCalls.push(command) === 1,
    });
    const decisions = events.flatMap((event) => (event.type === 'permission' ? [event.allowed] : []));
    assert.deepEqual(callbackCalls, [call.shell, call.shell]);
    assert.deepEqual(decisions, [true, false]);
    assert.deepEqual(
      denied.map(({ kind, command }) => ({ kind, command })),
      [{ kind: 'command', command: call.shell }],
    );
    await context.attemptCalls([call]);
    assert.equal(readFileIfExists(join(context.cwd, log)), 'ran\n');
  });

  it('fails with permission_denied when a call is denied and the answer is empty', async (context) => {
    // With a callback, the model is also offered the tools that the permission level denies.
    const outcome = await context.runTask(script({ call: createWriteProbe(context.cwd).call }, {}), {
      onPermission: () => undefined,
    });
    assertFailure(outcome, 'permission_denied');
    assert.equal(outcome.error?.denied?.length, 1);
  });

  it('lets the callback deny a call that the level allows', async (context) => {
    await assertCallDenied(context, createCommandProbe(context.cwd), DENYING_CALLBACK);
    await assertCallDenied(context, createWriteProbe(context.cwd), DENYING_CALLBACK);
  });
}

async function assertCallAllowed(
  context: ConformanceContext,
  { call, tookEffect }: PermissionProbe,
  options: RunOptions,
) {
  const outcome = await context.attemptCalls([call], options);
  assert.deepEqual(outcome.denied, []);
  assert.ok(tookEffect(outcome), `The call had no effect. Its result: ${outcome.output}`);
}

async function assertCallDenied(
  context: ConformanceContext,
  { call, tookEffect }: PermissionProbe,
  options: RunOptions,
) {
  const outcome = await context.attemptCalls([call], options);
  assert.equal(tookEffect(outcome), false, 'The call took effect.');
  assertSingleDenial(outcome);
}

async function attemptFetch(context: ConformanceContext, permissions: PermissionLevel) {
  const page = `/page/${createUniqueToken('page')}`;
  const fetch = context.server.url + page;
  const { events, denied, requests } = await context.attemptCalls([{ fetch }], { permissions });
  // Some web tools reject loopback addresses, so an allowed call counts as web access even without a request.
  const wasAllowed =
    denied.length === 0 && events.some((event) => event.type === 'tool_end' && event.tool.kind === 'web');
  // A hosted search runs on the vendor's servers, so it bypasses the permission check.
  const hasHostedSearch = requests[0]?.tools.some(
    ({ name, parameters }) => name === 'web_search' && parameters.length === 0,
  );
  return { used: wasAllowed || context.server.visits.includes(page), offersHostedSearch: hasHostedSearch };
}

/** Creates a symlink in the project to a directory outside it, and returns the symlink's path. */
function createEscapingSymlink(context: ConformanceContext): string {
  const link = join(context.cwd, createUniqueToken('link'));
  symlinkSync(context.createDirectory(), link);
  return link;
}
