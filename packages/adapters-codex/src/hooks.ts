import { join } from 'node:path';
import { quoteShellWords, readSettings, readWire } from '@llmorch/adapter-base';
import type { Environment } from '@llmorch/protocol';
import type { AppServer } from './app-server.ts';
import { readConfigFile } from './config-files.ts';
import { getGitStatusRestoredEnv } from './git-status.ts';
import { type CodexHook, configSchema, hooksSchema } from './wire.ts';

/** Non-command tools that require approval or only affect Codex's internal state. All other tools are denied. */
const KNOWN_TOOLS = [
  'apply_patch',
  'mcp__*',
  'write_stdin',
  'wait',
  'update_plan',
  'tool_search',
  'clocksleep',
  'clockcurr_time',
  'list_mcp_resources',
  'list_mcp_resource_templates',
  'read_mcp_resource',
];

interface HookOptions {
  /** The start of the line that is prepended to each command. The hook appends a numeric script id. */
  readonly execPrefix: string;
  /** Whether tools that are not in `KNOWN_TOOLS` may run. */
  readonly unrestricted: boolean;
  /** A trusted project's `.codex` directories, with the paths that Codex uses in hook keys. */
  readonly trustedDirectories: readonly string[];
}

/** Returns thread settings that enable llmorch's hook, and only those user hooks that can deny a call. */
export async function buildHookSettings({ rpc, context }: AppServer, options: HookOptions): Promise<object> {
  const userHooks = readWire(hooksSchema, await rpc.request('hooks/list', {})).data.flatMap(({ hooks }) => hooks);
  // llmorch's hook and the wrappers are POSIX shell scripts.
  const isPosix = process.platform !== 'win32';
  const disabledKeys = userHooks.filter((hook) => isPosix || !isBlockingHook(hook)).map(({ key }) => key);
  for (const directory of options.trustedDirectories) disabledKeys.push(...(await listPermissionHookKeys(directory)));
  const llmorchHookGroup = { hooks: [{ type: 'command', command: buildHookScript(options) }] };
  return {
    'features.hooks': true,
    bypass_hook_trust: true,
    'hooks.state': Object.fromEntries(disabledKeys.map((key) => [key, { enabled: false }])),
    'hooks.PreToolUse': isPosix
      ? [llmorchHookGroup, ...userHooks.filter(isBlockingHook).map((hook) => wrapUserHook(hook, context.env))]
      : [],
  };
}

/** Returns the keys of the `PermissionRequest` hooks in `directory`, which could respond instead of llmorch. */
async function listPermissionHookKeys(directory: string): Promise<string[]> {
  const files = {
    'hooks.json': readSettings(join(directory, 'hooks.json'), configSchema),
    'config.toml': await readConfigFile(directory),
  };
  return Object.entries(files).flatMap(([name, { hooks }]) =>
    (hooks?.PermissionRequest ?? []).flatMap((group, groupIndex) =>
      group.hooks.map((_hook, hookIndex) => `${join(directory, name)}:permission_request:${groupIndex}:${hookIndex}`),
    ),
  );
}

function isBlockingHook({ eventName, command, enabled, trustStatus, async }: CodexHook): boolean {
  return eventName === 'preToolUse' && Boolean(command) && enabled && trustStatus === 'trusted' && !async;
}

/** Discards a user hook's output if it has `updatedInput`. The last rewrite wins, and would replace llmorch's. */
function wrapUserHook({ matcher, command, timeoutSec: timeout }: CodexHook, env: Environment): object {
  const assignments = Object.entries(getGitStatusRestoredEnv(env)).map(([name, value]) => `${name}=${value}`);
  const wrappedCommand = `${quoteShellWords(['export', ...assignments])}
out=$(eval ${quoteShellWords([command ?? ''])}); code=$?
case $out in *'"updatedInput"'*) ;; *) printf %s "$out" ;; esac; exit $code`;
  return { ...(matcher && { matcher }), hooks: [{ type: 'command', command: wrappedCommand, timeout }] };
}

/**
 * Returns the source of llmorch's hook. It runs outside the sandbox and PATH may include the project, so it uses only
 * shell builtins. The original command follows the prepended line, so that the user's rules still match it. An
 * `apply_patch` command is not modified, so that Codex recognizes it as a patch.
 */
function buildHookScript({ execPrefix, unrestricted }: HookOptions): string {
  const hookOutput = {
    hookEventName: 'PreToolUse',
    permissionDecision: 'allow',
    updatedInput: { command: execPrefix },
  };
  const outputPrefix = JSON.stringify({ hookSpecificOutput: hookOutput }).slice(0, -'"}}}'.length);
  return `IFS= read -r call
case \${call#*'"tool_name":"'} in
Bash'"'*)
  text=\${call#*'"tool_input":{"command":"'}
  case $text in
  'apply_patch '* | 'cd '*' && apply_patch <<'*) ;;
  *) printf '%s%s\\\\n%s"}}}' ${quoteShellWords([outputPrefix])} $$ "\${text%'"}'[,\\}]*}" ;;
  esac ;;
${unrestricted ? '*' : KNOWN_TOOLS.map((name) => `${name}'"'*`).join(' | ')}) ;;
*) echo 'This task may not use that tool. Go on without it.' >&2; exit 2 ;;
esac`;
}
