import { formatDuration, taskOptionsSchema, toTimeouts } from '@llmorch/protocol';
import { expect, it } from 'vitest';
import { parseInput } from './parse-input.ts';
import { addUsage, getUsageDelta } from './usage.ts';

it.each([
  [{ permisions: 'edit' }, '"permisions" is not a known field'],
  [{ permissions: 'write' }, '"permissions" must be one of: read, edit, full.'],
  [{ cwd: 7 }, '"cwd" must be of type string.'],
  [{ cwd: '' }, '"cwd" must not be empty.'],
  [{ cwd: 'a\0b' }, '"cwd" must not contain a NUL'],
  [{ timeouts: { idle: '30' } }, '"timeouts.idle" must be a duration'],
  [{ timeouts: { idle: -1 } }, '"timeouts.idle" must be a duration'],
  [{ needs: { contextSize: 0 } }, '"needs.contextSize" must be at least 1.'],
  [{ mcpServers: { db: { command: 'x', args: 'y' } } }, '"mcpServers.db.args" must be of type array.'],
  [{ mcpServers: { db: {} } }, '"mcpServers.db.command" is missing.'],
  [{ mcpServers: { 'a b': { command: 'x' } } }, 'may contain only letters'],
  [[], 'the value must be of type object.'],
])('names the field and the problem of %j', (options, problem) => {
  expect(() => parseInput(taskOptionsSchema, options, 'task')).toThrow(problem);
});

it('parses and formats durations', () => {
  expect(toTimeouts({ start: 250, idle: '1.5m', tool: '30d', turn: 'none' })).toEqual({
    start: 250,
    idle: 90_000,
    tool: Infinity,
    turn: Infinity,
  });
  expect([250, 90_000, 7_200_000].map(formatDuration)).toEqual(['250ms', '90s', '2h']);
});

it('omits unreported usage fields, and converts cumulative totals to deltas', () => {
  expect(addUsage({ inputTokens: 1 }, { inputTokens: 2, outputTokens: 3 })).toStrictEqual({
    inputTokens: 3,
    outputTokens: 3,
  });
  expect(getUsageDelta({ costUsd: 3, inputTokens: 9 }, { costUsd: 6, inputTokens: 2 })).toStrictEqual({
    costUsd: 3,
    inputTokens: 2,
  });
});
