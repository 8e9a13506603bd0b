// In ACP mode, the CLI skips the user's hooks, some deny rules and output truncation for tool calls. This module
// restores them, and sends a permission request to llmorch for every call.
import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import type { GeminiConfig, GeminiCore, GeminiTool, ToolInput, ToolInvocation, ToolResult } from './core.ts';
import { ASK_RULES_SUBAGENT, type CallDecision, type SessionChannel } from './session-channel.ts';

const DEFAULT_DECISION: CallDecision = { denyReason: 'This call was not allowed.' };

export function interceptToolCalls(
  core: GeminiCore,
  config: GeminiConfig,
  channel: SessionChannel,
  outputDirectory: string,
): void {
  /** The real paths approved for the running call. A symlink that was replaced after approval does not match them. */
  let approvedPaths: readonly string[] | undefined;
  const isInWorkspace = config.isPathAllowed.bind(config);
  config.isPathAllowed = (path) => {
    const realPath = core.resolveToRealPath(path);
    const isApproved = approvedPaths?.some((approvedPath) => core.isSubpath(approvedPath, realPath)) ?? true;
    return isInWorkspace(path) || (isApproved && !core.hasBlockedPathSegment(realPath));
  };

  function getRealPaths(call: ToolInvocation): string[] {
    const directories = typeof call.params.dir_path === 'string' ? [call.params.dir_path] : [];
    const paths = [...call.toolLocations().map(({ path }) => path), ...directories];
    return [...new Set(paths.map((path) => core.resolveToRealPath(resolve(config.getTargetDir(), path))))];
  }

  async function truncateOutput(tool: GeminiTool, result: ToolResult): Promise<ToolResult> {
    if (tool.name !== 'run_shell_command' && !tool.serverName) return result;
    const maxLength = config.getTruncateToolOutputThreshold();
    const parts = [result.llmContent].flat();
    const { text = parts[0] } = Object(parts[0]);
    if (parts.length !== 1 || typeof text !== 'string' || maxLength <= 0 || text.length <= maxLength) return result;
    const { outputFile } = await core.saveTruncatedToolOutput(text, tool.name, randomUUID(), outputDirectory);
    const truncated = core.formatTruncatedToolOutput(text, outputFile, maxLength);
    return { ...result, llmContent: truncated, returnDisplay: truncated };
  }

  function buildInterceptedCall(tool: GeminiTool, input: ToolInput): ToolInvocation {
    let call = tool.build(input);
    let paths: string[] = [];
    let decision: CallDecision = DEFAULT_DECISION;
    const overrides: Pick<ToolInvocation, 'shouldConfirmExecute' | 'execute'> = {
      // The CLI's implementation reads the file for a preview, and may send it to the model before approval.
      async shouldConfirmExecute() {
        const details = await applyHooksAndRules(config, tool, input);
        if (details.input !== input) call = tool.build(details.input);
        paths = getRealPaths(call);
        channel.write('call', { ...details, paths, server: tool.serverName });
        return {
          type: 'info',
          onConfirm() {
            decision = channel.consume('decision') ?? DEFAULT_DECISION;
            if (decision.denyReason) throw new Error(decision.denyReason);
          },
        };
      },
      async execute(options) {
        if (decision.denyReason) throw new Error(decision.denyReason);
        if (decision.command) call.params = { ...call.params, command: decision.command };
        if (decision.hiddenPaths?.length) filterSearchResults(core, call, decision.hiddenPaths);
        approvedPaths = paths;
        try {
          return await truncateOutput(tool, await call.execute({ ...options, isUserConfirmed: true }));
        } finally {
          approvedPaths = undefined;
        }
      },
    };
    return Object.assign(Object.create(call), overrides);
  }

  const registry = config.getToolRegistry();
  const getTool = registry.getTool.bind(registry);
  registry.getTool = (name) => {
    const tool = getTool(name);
    if (!tool) return undefined;
    return Object.assign(Object.create(tool), { build: (input: ToolInput) => buildInterceptedCall(tool, input) });
  };
}

/** A hook can deny the call or modify its input. A hook's approval is ignored. */
async function applyHooksAndRules(config: GeminiConfig, tool: GeminiTool, originalInput: ToolInput) {
  const { name, serverName, serverToolName, toolAnnotations } = tool;
  const mcpContext = serverName ? { server_name: serverName, tool_name: serverToolName } : undefined;
  const hookOutput = await config.getHookSystem()?.fireBeforeToolEvent(name, originalInput, mcpContext);
  if (hookOutput?.shouldStopExecution() || hookOutput?.isBlockingDecision()) {
    return { input: originalInput, denyReason: `A hook denies this call: ${hookOutput.getEffectiveReason()}` };
  }
  const modifiedInput = hookOutput?.getModifiedToolInput?.();
  const input = modifiedInput ? { ...originalInput, ...modifiedInput } : originalInput;
  const checkPolicy = (subagent?: string) =>
    config.getPolicyEngine().check({ name, args: input }, serverName, toolAnnotations, subagent);
  const { decision, rule } = await checkPolicy();
  if (decision === 'deny') return { input, denyReason: `A rule denies this call. ${rule?.denyMessage ?? ''}`.trim() };
  const needsApproval = hookOutput?.isAskDecision() || (await checkPolicy(ASK_RULES_SUBAGENT)).decision === 'deny';
  return { input, needsApproval };
}

function filterSearchResults({ isSubpath }: GeminiCore, call: ToolInvocation, hiddenPaths: readonly string[]): void {
  const method = call.performRipgrepSearch ? 'performRipgrepSearch' : 'performGrepSearch';
  const search = call[method]?.bind(call);
  if (!search) throw new Error('This directory contains files that the task may not read. Search it with a command.');
  call[method] = async (options) =>
    (await search(options)).filter(({ absolutePath }) => !hiddenPaths.some((path) => isSubpath(path, absolutePath)));
}
