import { isAbsolute, resolve } from 'node:path';
import {
  buildPermissionPrompt,
  ConversationPolicies,
  canWrite,
  getDenyReason,
  getLevelDenyReason,
  hasNetworkAccess,
  isLocalReadOnlyCommand,
  isReadOnlyCommand,
  type PolicyContext,
  type Protections,
} from '@llmorch/permissions';
import type { DeniedPaths, ToolCall } from '@llmorch/protocol';
import { isWithin } from '@llmorch/runtime';
import { createPolicy, type Removal, type Sandbox } from '@llmorch/sandbox';
import type { Access, Launcher, PermissionDecision } from '../access.ts';
import type { Adapter } from '../adapter.ts';
import type { ConversationTools } from '../tools/host-tools.ts';
import { createCommandTracker } from './command-tracker.ts';
import { createToolLock } from './tool-lock.ts';

interface PermissionCheckerContext extends PolicyContext, Pick<Adapter, 'confines' | 'asksAhead'> {
  /** Undefined if no sandbox is available or the task sets `sandbox: false`. */
  readonly sandbox: Sandbox | undefined;
  readonly tempDirectory: string;
  readonly tools?: ConversationTools;
}

/** Checks the permissions of one conversation's tool calls, and cleans up after its commands. */
export interface PermissionChecker extends Access {
  /** Whether the agent's whole process is in the sandbox. */
  readonly isProcessSandboxed: boolean;
  getDeniedPaths(): DeniedPaths;
  /** If `approved` by `onPermission`, `call` may exceed the permission level, but a command is still sandboxed. */
  checkCall(call: ToolCall, approved: boolean, signal: AbortSignal): Promise<PermissionDecision>;
  /** Returns whether the permission level allows a call that the agent ran without a permission request. */
  allowsWithoutRequest(call: ToolCall): boolean;
  /** Returns whether `call` may have side effects, so that repeating it is unsafe. */
  hasEffects(call: ToolCall): boolean;
  beginTurn(signal: AbortSignal): Promise<void>;
  /** `endCall` and `endTurn` return the quarantined settings files that commands created without permission. */
  endCall(call: ToolCall): Removal[];
  endTurn(): Promise<Removal[]>;
  stopCommands(): Promise<void>;
  close(): Promise<void>;
}

export function createPermissionChecker(context: PermissionCheckerContext): PermissionChecker {
  const { settings, sandbox, confines, asksAhead, tempDirectory, tools } = context;
  const isRestricted = settings.permissions !== 'full';
  const isSandboxed = confines === 'commands' && sandbox !== undefined;
  const areCommandsSandboxed = isRestricted && isSandboxed;
  const isProcessSandboxed = isRestricted && confines === 'process' && sandbox !== undefined;
  const canWriteUnapproved = canWrite({ permissions: settings.permissions, allowWrite: settings.allowWrite });
  const policies = new ConversationPolicies(context, createPolicy);
  const commands = createCommandTracker(settings, tempDirectory);
  const toolLock = createToolLock(commands.isAnyAlive, !asksAhead);
  const protections: Protections[] = [];
  const isolatedCallIds = new Set<string>();
  const quarantineFiles = async () =>
    (await Promise.all(policies.createdPolicies.map((policy) => policy.sweep()))).flat();
  const pendingRemovals: Removal[] = [];

  /** At `read`, commands can write only to their temp directory, so they cannot replace a path inside `cwd`. */
  const isSwappablePath = (path: string) =>
    path.includes('..') || (isAbsolute(path) && !isWithin(settings.cwd, resolve(path)));

  async function acquireToolLock(call: ToolCall, signal: AbortSignal): Promise<string | undefined> {
    const { id, kind, paths = [] } = call;
    if (kind === 'command') return isLocalReadOnlyCommand(call) ? undefined : toolLock.acquire('command', id, signal);
    const needsLock = (kind === 'read' || kind === 'edit') && (canWrite(settings) || paths.some(isSwappablePath));
    return needsLock ? toolLock.acquire('file tool', id, signal) : undefined;
  }

  async function getLauncher(call: ToolCall, approved: boolean): Promise<Launcher | undefined> {
    if (confines !== 'commands') return undefined;
    // A read-only command runs concurrently with file tools, and the task may have written its executable.
    const policyName =
      areCommandsSandboxed && isLocalReadOnlyCommand(call) ? 'readOnlyPolicy' : approved ? 'approvedPolicy' : 'policy';
    const policy = sandbox && policies[policyName];
    if (!policy) return commands.getUnsandboxedLauncher();
    const network = !isRestricted || hasNetworkAccess(settings, call);
    if (!network && !approved) isolatedCallIds.add(call.id);
    return commands.createSandboxedLauncher(sandbox, policy, { network, readable: policies.grantedPaths });
  }

  async function checkCall(call: ToolCall, approved: boolean, signal: AbortSignal): Promise<PermissionDecision> {
    const reason =
      (areCommandsSandboxed ? await acquireToolLock(call, signal) : undefined) ??
      (await getDenyReason(policies, protections, call, { approved, isSandboxed }));
    if (reason !== undefined) return { allowed: false, reason };
    // Quarantine now, so that the next scan does not treat a file that `onPermission` approved as unauthorized.
    if (approved && call.kind === 'edit' && !call.paths?.every((path) => policies.approvedPolicy?.mayWrite(path)))
      pendingRemovals.push(...(await quarantineFiles()));
    await tools?.registerCall(call, signal);
    return { allowed: true, launcher: call.kind === 'command' ? await getLauncher(call, approved) : undefined };
  }

  return {
    confined: areCommandsSandboxed,
    isProcessSandboxed,
    briefing: buildPermissionPrompt(settings, areCommandsSandboxed, asksAhead),
    env: commands.env,
    mayUse(kind) {
      if (!isRestricted || settings.onPermission) return true;
      return kind === 'edit' ? canWriteUnapproved : kind === 'web' ? Boolean(settings.allowNetwork) : kind !== 'other';
    },
    protect(newProtections) {
      protections.push(newProtections);
      policies.addDenyRules(newProtections);
    },
    getDeniedPaths: () => policies.deniedPaths,
    grant: (path) => policies.grantRead(path),
    hiddenIn: (directory) => policies.hiddenIn(directory),
    checkCall,
    allowsWithoutRequest(call) {
      const isEditWithoutPaths = call.kind === 'edit' && !call.paths?.length;
      return isEditWithoutPaths ? canWriteUnapproved : getLevelDenyReason(policies, call, false) === undefined;
    },
    hasEffects(call) {
      if (call.kind !== 'command') return call.kind === 'edit' || call.kind === 'mcp' || call.kind === 'other';
      // Until `onPermission` has returned, a command may still be granted write access.
      const isIsolated = settings.onPermission
        ? isolatedCallIds.has(call.id)
        : areCommandsSandboxed && !hasNetworkAccess(settings, call);
      return !(isIsolated && !canWriteUnapproved) && !isReadOnlyCommand(call);
    },
    async beginTurn(signal) {
      tools?.beginTurn(signal);
      // Scan `cwd` for a baseline, because only files created since the last scan are quarantined.
      if (isProcessSandboxed && canWrite(settings)) await policies.approvedPolicy?.hiddenIn(settings.cwd);
    },
    endCall(call) {
      tools?.endCall(call);
      toolLock.release(call.id);
      return call.kind === 'command' ? policies.createdPolicies.flatMap((policy) => policy.sweepTop()) : [];
    },
    async endTurn() {
      tools?.endTurn();
      toolLock.clear();
      isolatedCallIds.clear();
      return [...pendingRemovals.splice(0), ...(await quarantineFiles())];
    },
    stopCommands: commands.stop,
    async close() {
      tools?.close();
      await commands.close();
      await Promise.all(policies.createdPolicies.map((policy) => policy.close()));
    },
  };
}
