import { isDeepStrictEqual } from 'node:util';
import type { ToolCall } from '@llmorch/protocol';
import { raceWithAbort } from '@llmorch/runtime';

export type CallTool = (name: string, input: unknown) => Promise<string>;

/**
 * Routes tool calls for a process whose conversations share one MCP connection. A request has no conversation id, so
 * only one conversation at a time can have pending calls. Calls that have been received run concurrently.
 */
interface ToolCallRouter {
  /** Registers an allowed `call`. Resolves when no other handler has pending calls, so that the CLI can send it. */
  registerCall(handler: CallTool, call: ToolCall, signal: AbortSignal): Promise<void>;
  /** Removes the pending call `id` of `handler`, or all of its pending calls if `id` is undefined. */
  unregisterCalls(handler: CallTool, id?: string): void;
  routeCall: CallTool;
}

export function createToolCallRouter(): ToolCallRouter {
  let pendingCalls: { handler: CallTool; call: ToolCall }[] = [];
  let drained = Promise.withResolvers<void>();

  function removeCalls(shouldRemove: (entry: (typeof pendingCalls)[number]) => boolean): void {
    pendingCalls = pendingCalls.filter((entry) => !shouldRemove(entry));
    if (pendingCalls.length === 0) drained.resolve();
  }

  return {
    async registerCall(handler, call, signal) {
      while (pendingCalls.some((entry) => entry.handler !== handler)) await raceWithAbort(drained.promise, signal);
      signal.throwIfAborted();
      if (pendingCalls.length === 0) drained = Promise.withResolvers();
      pendingCalls.push({ handler, call });
    },
    unregisterCalls: (handler, id) =>
      removeCalls((entry) => entry.handler === handler && (id ?? entry.call.id) === entry.call.id),
    async routeCall(name, input) {
      // A late call from a cancelled task, or a call of another tool, must not use this call's permission.
      const pendingCall = pendingCalls.find(
        ({ call }) => isCallOfTool(call, name) && (call.input === undefined || isDeepStrictEqual(call.input, input)),
      );
      if (!pendingCall) throw new Error(`This call of ${name} was not allowed.`);
      removeCalls((entry) => entry === pendingCall);
      return pendingCall.handler(name, input);
    },
  };
}

/** A CLI can prefix `toolName` with the server's name and a separator, as in `host_list` or `mcp__host__list`. */
function isCallOfTool({ name, server = '' }: ToolCall, toolName: string): boolean {
  const prefix = `(mcp[\\W_]+)?${RegExp.escape(server)}[\\W_]+`;
  return new RegExp(`^(${prefix})?${RegExp.escape(toolName)}$`).test(name);
}
