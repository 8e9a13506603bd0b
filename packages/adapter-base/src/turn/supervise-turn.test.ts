import { createMasker, type PermissionCallback, type ToolCall, type TurnEvent } from '@llmorch/protocol';
import { createSettings } from '@llmorch/testkit';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { createPermissionChecker } from '../permissions/permission-checker.ts';
import { reportedError } from '../reported-error.ts';
import { superviseTurn } from './supervise-turn.ts';

const secret = 'hunter2-hunter2-hunter2';
const removeCall: ToolCall = { id: '1', name: 'sh', kind: 'command', command: 'rm x' };

function startTurn(onPermission?: PermissionCallback) {
  const events: TurnEvent[] = [];
  const effects = new Map<object, ToolCall>();
  const settings = { ...createSettings('/'), onPermission };
  const turn = superviseTurn({
    provider: 'p',
    settings,
    checker: createPermissionChecker({ settings, env: {}, tempDirectory: '/', settingsNames: [], sandbox: undefined }),
    retire() {},
    timeouts: { start: 1, idle: 100, tool: 500, turn: 1000 },
    masker: createMasker([secret]),
    effects,
    onEvent: (event) => events.push(event),
  });
  const emitText = (text: string) => turn.emit({ type: 'text', text, raw: { delta: text } });
  const getFailureAfter = async (milliseconds: number) => {
    await vi.advanceTimersByTimeAsync(milliseconds);
    return turn.signal.reason?.messageId;
  };
  return { turn, events, effects, emitText, getFailureAfter };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe('timeouts', () => {
  it('measures the idle timeout from the last progress, ignoring diagnostics', async () => {
    const { turn, emitText, getFailureAfter } = startTurn();
    expect(await getFailureAfter(90)).toBeUndefined();
    emitText('a');
    expect(await getFailureAfter(90)).toBeUndefined();
    turn.emit({ type: 'diagnostic', text: 'noise' });
    expect(await getFailureAfter(20)).toBe('turn.stalled');
  });

  it('reports the retry error if the idle timeout follows a retry', async () => {
    const { turn, getFailureAfter } = startTurn();
    await getFailureAfter(90);
    turn.emit({ type: 'retry', error: reportedError('upstream', 'p', '500') });
    expect(await getFailureAfter(20)).toBe('reported.upstream');
  });

  it('applies the tool timeout while a tool is running', async () => {
    const { turn, getFailureAfter } = startTurn();
    turn.emit({ type: 'tool_start', tool: removeCall });
    expect(await getFailureAfter(490)).toBeUndefined();
    expect(await getFailureAfter(20)).toBe('turn.toolTimeout');
  });

  it('applies the turn timeout despite continuous output', async () => {
    const { emitText, getFailureAfter } = startTurn();
    for (let step = 0; step < 19; step++) {
      emitText('a');
      expect(await getFailureAfter(50)).toBeUndefined();
    }
    emitText('a');
    expect(await getFailureAfter(60)).toBe('turn.timeout');
  });

  it('pauses timeouts while onPermission is pending', async () => {
    const { turn, getFailureAfter } = startTurn(() => new Promise((resolve) => setTimeout(resolve, 5000, true)));
    const permissionResult = turn.ask(removeCall);
    expect(await getFailureAfter(5490)).toBeUndefined();
    expect(await permissionResult).toBe(true);
    expect(await getFailureAfter(20)).toBe('turn.toolTimeout');
  });
});

describe('the turn result', () => {
  it('is the last message, without intermediate or discarded text', () => {
    const { turn, emitText, events } = startTurn();
    emitText('Let me look.');
    turn.emit({ type: 'tool_start', tool: { id: '1', name: 'cat', kind: 'read' } });
    emitText('Half');
    turn.emit({ type: 'discard' });
    emitText('Whole');
    turn.emit({ type: 'tool_start', tool: { id: '2', name: 'todo', kind: 'think' } });
    expect(turn.buildResult({}).text).toBe('Whole');
    expect(events).toContainEqual({ type: 'discard', length: 4 });
  });

  it('accepts an empty answer only after a successful call with side effects', async () => {
    const { turn } = startTurn(() => true);
    await turn.ask(removeCall);
    expect(() => turn.buildResult({})).toThrow(expect.objectContaining({ code: 'empty_response' }));
    turn.emit({ type: 'tool_end', id: '1', ok: true });
    expect(turn.buildResult({}).text).toBe('');
  });

  it('lists denied calls if the answer is empty, and does not record them as effects', async () => {
    const { turn, effects } = startTurn();
    expect(await turn.ask(removeCall)).toBe(false);
    expect(effects.size).toBe(0);
    expect(() => turn.buildResult({})).toThrow('sh (rm x)');
    expect(turn.buildResult({ text: 'I could not.' }).denied).toEqual([removeCall]);
  });

  it('limits the message size in bytes', () => {
    const { turn, emitText } = startTurn();
    emitText('é'.repeat(512 * 1024));
    expect(turn.signal.aborted).toBe(false);
    emitText('x');
    expect(turn.signal.reason).toMatchObject({ code: 'response_too_large' });
  });
});

it('masks a secret split across chunks, in text and in raw messages', () => {
  const { turn, emitText, events } = startTurn();
  for (const chunk of ['key: hunter2-', 'hunter2', '-hunter2.']) emitText(chunk);
  expect(turn.buildResult({}).text).toBe('key: [secret].');
  expect(JSON.stringify(events)).not.toContain('hunter');
  expect(events.map((event) => event.type === 'text' && event.text).join('')).toBe('key: [secret].');
});

it('preserves the rest of a raw message when it buffers a possible secret prefix', () => {
  const { turn, emitText, events } = startTurn();
  for (const chunk of ['h', 'e']) emitText(chunk);
  turn.buildResult({});
  expect(events).toEqual([{ type: 'text', text: 'he', raw: { delta: 'he' } }]);
});

it('denies the call and fails the turn if onPermission throws', async () => {
  const { turn } = startTurn(() => Promise.reject(new Error('oops')));
  expect(await turn.ask(removeCall)).toBe(false);
  expect(turn.signal.reason.message).toContain('oops');
});
