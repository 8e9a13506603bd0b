import { userInfo } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { type PermissionDecision, quoteShellWords, readWire, type Turn } from '@llmorch/adapter-base';
import { isResourceError, type ToolCall, toLlmorchError } from '@llmorch/protocol';
import type { JsonObject } from '@llmorch/transport-pipe';
import { isPromptedByRule } from './rules.ts';
import type { CodexSession } from './session.ts';
import type { EventTranslator } from './to-events.ts';
import { parseCommandLine } from './to-tool-call.ts';
import { approvalSchema, elicitationSchema } from './wire.ts';

const CANNOT_SANDBOX_MESSAGE =
  'That command could not be put in the sandbox, so it did not run. Use the default shell, and call apply_patch by itself.';

/** Returns a function that computes the response to a request from Codex, or `undefined` if `method` is unknown. */
export function createApprovalHandler(session: CodexSession, turn: Turn, { openCalls, checkedIds }: EventTranslator) {
  const { thread, access, approvalRequiredIds } = session;

  /** A `decline` response has no reason field, so `reason` is appended to the history after the call's result. */
  async function sendDenialReason(call: ToolCall, reason: string | undefined): Promise<void> {
    if (reason && !turn.signal.aborted)
      await thread.addDeveloperMessage(`A call of ${call.name} was refused. ${reason}`);
  }

  async function decidePermission(call: ToolCall, raw: JsonObject): Promise<PermissionDecision> {
    checkedIds.add(call.id);
    const decision = await turn.decide(call, raw);
    if (!decision.allowed) await sendDenialReason(call, decision.reason);
    return decision;
  }

  async function approveCommand(params: unknown, raw: JsonObject): Promise<boolean> {
    const { itemId, approvalId, kind, command, cwd, reason } = readWire(approvalSchema, params);
    // Input written to the stdin of a running process is never treated as a shell command.
    if (kind === 'writeStdin' || !command || !cwd || (approvalId ?? itemId) !== itemId) {
      const id = approvalId ?? itemId;
      const { allowed } = await decidePermission({ id, name: 'write_stdin', kind: 'other', input: { command } }, raw);
      // No `item/completed` notification follows for this `id`.
      if (id !== itemId) turn.emit({ type: 'tool_end', id, ok: allowed });
      return allowed;
    }

    const { call, shell, script } = parseCommandLine(itemId, command, cwd, thread.scripts);
    const canWrap = script !== undefined && isSystemShell(shell);
    const denyUnwrappedCommand = () => sendDenialReason(call, CANNOT_SANDBOX_MESSAGE).then(() => false);
    // A call that is declined without a permission check is reported as denied when its item completes.
    if (access.confined && !canWrap) return denyUnwrappedCommand();
    if (isPromptedByRule(reason)) approvalRequiredIds.add(itemId);
    const { allowed, launcher } = await decidePermission(call, raw).finally(() => approvalRequiredIds.delete(itemId));
    if (!allowed) return false;
    if (launcher?.confined && !canWrap) return denyUnwrappedCommand();
    const argv = [shell, '-c', call.command];
    if (script) thread.scripts.write(script, `exec ${launcher?.shell(call.command, shell) ?? quoteShellWords(argv)}`);
    return true;
  }

  async function approvePatch(params: unknown, raw: JsonObject): Promise<boolean> {
    const { itemId: id } = readWire(approvalSchema, params);
    return (await decidePermission(openCalls.get(id) ?? { id, name: 'apply_patch', kind: 'edit' }, raw)).allowed;
  }

  /** The request has no item id. An MCP server's elicitations use the same method, and are always declined. */
  async function approveMcpCall(params: unknown, raw: JsonObject): Promise<boolean> {
    const { serverName, message, _meta: meta } = readWire(elicitationSchema, params);
    if (meta?.codex_approval_kind !== 'mcp_tool_call') return false;
    const server = thread.serverNames.get(serverName) ?? serverName;
    const undecidedCalls = [...openCalls.values()].filter((call) => call.server === server && !checkedIds.has(call.id));
    const sameInputCalls = undecidedCalls.filter(({ input }) => isDeepStrictEqual(input ?? {}, meta.tool_params ?? {}));
    const namedCall = sameInputCalls.find(({ name }) => message.includes(`"${name}"`));
    const call = namedCall ?? sameInputCalls[0] ?? undecidedCalls[0];
    return call ? (await decidePermission(call, raw)).allowed : false;
  }

  async function handleRequest(method: string, params: unknown, raw: JsonObject): Promise<object | undefined> {
    switch (method) {
      case 'item/commandExecution/requestApproval':
        return { decision: (await approveCommand(params, raw)) ? 'accept' : 'decline' };
      case 'item/fileChange/requestApproval':
        return { decision: (await approvePatch(params, raw)) ? 'accept' : 'decline' };
      case 'mcpServer/elicitation/request':
        return (await approveMcpCall(params, raw)) ? { action: 'accept', content: {} } : { action: 'decline' };
      default:
        turn.emit({ type: 'diagnostic', text: method, raw });
        return undefined;
    }
  }

  return (method: string, params: unknown, raw: JsonObject) =>
    handleRequest(method, params, raw).catch((error: unknown) => {
      // Codex would treat an error response as a denial and continue, hiding a resource error such as a full disk.
      if (isResourceError(error)) turn.fail(toLlmorchError(error));
      throw error;
    });
}

/** `shell` starts outside the sandbox, and Codex may have resolved it from a PATH entry inside a project. */
function isSystemShell(shell: string): boolean {
  return /^(\/usr)?\/bin\/\w+$/.test(shell) || shell === userInfo().shell;
}
