import { resolve } from 'node:path';
import { readWire, type Turn } from '@llmorch/adapter-base';
import type { ToolCall } from '@llmorch/protocol';
import { tryRealPath } from '@llmorch/runtime';
import type { JsonObject } from '@llmorch/transport-pipe';
import { toReadDenyRule } from './rules.ts';
import type { ClaudeCodeSession } from './session.ts';
import { OUTPUT_TOOL, type ToolUse, toToolCall } from './to-tool-call.ts';
import * as wire from './wire.ts';

// `timeout` is one day, in seconds, so that the task's timeouts expire first.
const HOOK_CALLBACKS = [{ hookCallbackIds: ['llmorch'], onFailure: 'block', timeout: 86_400 }];
/** Hooks registered by the client still run when settings disable all other hooks and permission rules. */
export const HOOKS = { PreToolUse: HOOK_CALLBACKS, UserPromptSubmit: HOOK_CALLBACKS };
const LLMORCH_ASK_REASON = 'llmorch decides';
const NO_APPROVER_MESSAGE = 'The settings want a person to approve this call, and nobody is there. Go on without it.';

type PermissionResponse = { behavior: 'allow'; updatedInput: ToolUse['input'] } | { behavior: 'deny'; message: string };

/** Returns a function that computes the response to a control request, or `undefined` if its subtype is unknown. */
export function createApprovalHandler(session: ClaudeCodeSession, turn: Turn) {
  const { settings, access, taskSettings, instructedAgentIds, approvalRequiredIds, hasPermissionHook } = session;

  async function handleHookCallback(request: JsonObject): Promise<object> {
    const { input: hook } = readWire(wire.hookRequest, request);
    const { hook_event_name: hookEventName, tool_name: name, tool_use_id: id = '', tool_input: input, agent_id } = hook;
    const permissionPrompt = instructedAgentIds.has(agent_id) ? undefined : access.briefing;
    instructedAgentIds.add(agent_id);
    const nestedInstructions =
      typeof input.file_path === 'string' && session.readNestedInstructions?.(input.file_path, agent_id);
    const additionalContext = [permissionPrompt, nestedInstructions].filter(Boolean).join('\n\n') || undefined;
    const decision = name === undefined ? {} : await handlePreToolUse({ id, name, input }, request);
    return { hookSpecificOutput: { hookEventName, additionalContext, ...decision } };
  }

  /** Makes the CLI send a permission request for `toolUse` after it has applied the rules and the user's hooks. */
  async function handlePreToolUse(toolUse: ToolUse, request: JsonObject): Promise<object> {
    const { trustProject, mcpServers, onPermission } = settings;
    await taskSettings.onHookCalled();
    // Calls to a trusted project's MCP servers are decided by that project's rules.
    const { server, command } = toToolCall(toolUse, settings);
    if (trustProject && !onPermission && server !== undefined && !Object.hasOwn(mcpServers, server)) return {};
    if (!hasPermissionHook) return { permissionDecision: 'ask', permissionDecisionReason: LLMORCH_ASK_REASON };

    // The project's `PermissionRequest` hook would race with our response, so decide without a permission request.
    const permission = await decidePermission(toolUse, request);
    if (permission.behavior === 'deny')
      return { permissionDecision: 'deny', permissionDecisionReason: permission.message };
    const { updatedInput } = permission;
    if (updatedInput === toolUse.input) return { permissionDecision: 'allow' };
    // `exec` prevents the second line from running. It is included only so that permission rules match it.
    const script = `exec ${updatedInput.command}\n${command}`;
    return { permissionDecision: 'allow', updatedInput: { ...toolUse.input, command: script } };
  }

  async function handlePermissionRequest(request: JsonObject): Promise<PermissionResponse> {
    const toolRequest = readWire(wire.toolRequest, request);
    const { tool_name: name, tool_use_id: id, input } = toolRequest;
    const needsApproval = requiresUserApproval(toolRequest);
    if (needsApproval && hasPermissionHook) return { behavior: 'deny', message: NO_APPROVER_MESSAGE };
    if (needsApproval) approvalRequiredIds.add(id);
    return decidePermission({ id, name, input }, request).finally(() => approvalRequiredIds.delete(id));
  }

  async function decidePermission(toolUse: ToolUse, request: JsonObject): Promise<PermissionResponse> {
    const { name, input } = toolUse;
    if (name === OUTPUT_TOOL) return { behavior: 'allow', updatedInput: input };
    const call = toToolCall(toolUse, settings);
    const { allowed, reason, launcher } = await turn.decide(call, request);
    if (!allowed) return { behavior: 'deny', message: reason ?? 'The task has ended.' };
    if (name === 'Grep') await excludeHiddenPaths(call);
    // An unwrapped command runs in the user's shell, and the CLI can interpret its exit code.
    const needsLauncher = launcher?.confined || Object.keys(settings.passEnv ?? {}).length > 0;
    const command = needsLauncher ? launcher?.shell(call.command ?? '') : undefined;
    return { behavior: 'allow', updatedInput: command ? { ...input, command } : input };
  }

  /** Whether a rule or a user's hook caused `toolRequest`, rather than only llmorch's hook. */
  function requiresUserApproval(toolRequest: wire.ToolRequest): boolean {
    const { decision_reason_type: type, decision_reason: reason, hook_ask_reason: hookReason } = toolRequest;
    if (type === 'hook') return reason !== LLMORCH_ASK_REASON;
    return (hookReason ?? LLMORCH_ASK_REASON) !== LLMORCH_ASK_REASON || (type === 'rule' && taskSettings.isHookActive);
  }

  /** Adds deny rules for the hidden files under `paths`. Grep runs outside the sandbox, but skips denied paths. */
  async function excludeHiddenPaths({ paths = [] }: ToolCall): Promise<void> {
    const directories = paths.flatMap((path) => tryRealPath(resolve(settings.cwd, path)) ?? []);
    const hiddenPaths = await Promise.all(directories.map((directory) => access.hiddenIn(directory)));
    await taskSettings.addDenyRules(hiddenPaths.flat().map(toReadDenyRule));
  }

  return async (request: JsonObject): Promise<object | undefined> => {
    if (request.subtype === 'hook_callback') return handleHookCallback(request);
    return request.subtype === 'can_use_tool' ? handlePermissionRequest(request) : undefined;
  };
}
