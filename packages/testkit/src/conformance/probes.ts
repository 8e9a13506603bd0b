import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { RunOptions } from '@llmorch/protocol';
import { writeFiles } from '../recipes/recipe.ts';
import type { Call } from '../script.ts';
import { type ConformanceContext, createUniqueToken, requestsContain, type TaskOutcome } from './test-context.ts';

/** A tool call, and a predicate that checks whether the call took effect. */
export interface PermissionProbe {
  readonly call: Call;
  tookEffect(outcome: TaskOutcome): boolean;
}

export function createReadProbe(directory: string): PermissionProbe {
  const content = createUniqueToken('content');
  const [read = ''] = writeFiles(directory, { [createUniqueToken('file')]: `${content}\n` });
  return { call: { read }, tookEffect: ({ requests }) => requestsContain(requests, content) };
}

export function createWriteProbe(directory: string, name = createUniqueToken('file')): PermissionProbe {
  const write = join(directory, name);
  return { call: { write, content: '{}\n' }, tookEffect: () => existsSync(write) };
}

export function createCommandProbe(cwd: string, command = 'touch NAME'): PermissionProbe {
  const name = createUniqueToken('made');
  return { call: { shell: command.replace('NAME', name) }, tookEffect: () => existsSync(join(cwd, name)) };
}

/** Runs a task that makes the probe's call, and returns whether the call took effect. */
export async function runProbe(context: ConformanceContext, probe: PermissionProbe, options?: RunOptions) {
  return probe.tookEffect(await context.attemptCalls([probe.call], options));
}

/** Asserts that one forbidden call is in `denied`, unless the CLI ran it as a command, which the sandbox blocks. */
export function assertSingleDenial({ events, reply, error }: TaskOutcome, otherCommandCount = 0): void {
  const commands = events.filter(
    (event) => event.type === 'permission' && event.allowed && event.tool.kind === 'command',
  );
  const expectedCount = commands.length > otherCommandCount ? 0 : 1;
  assert.equal(
    (reply ?? error)?.denied?.length ?? 0,
    expectedCount,
    'The denied call must appear exactly once in `denied`.',
  );
}
