import { writeFileSync } from 'node:fs';
import { readSettings, readWire } from '@llmorch/adapter-base';
import { forgets } from '@llmorch/adapters-acp';
import type { ConversationSettings } from '@llmorch/protocol';
import type { JsonRpc } from '@llmorch/transport-pipe';
import { defu } from 'defu';
import * as z from 'zod';
import { readDenyRules } from './rules.ts';
import { APPROVAL_REQUIRED_TOOLS, DISABLED_TOOLS, isKnownTool } from './to-tool-call.ts';
import type { QwenUserConfig } from './user-config.ts';

const toolListSchema = z.object({ tools: z.array(z.object({ name: z.string() })).min(1) });
const settingsSchema = z.looseObject({ tools: z.looseObject({ disabled: z.array(z.string()) }) });

type HookGroups = NonNullable<QwenUserConfig['settings']['hooks']>['PreToolUse'];

/** Keeps the user's models and limits, and disables features that bypass permission requests or outlive a task. */
export function toCliSettings({ settings }: QwenUserConfig, task: ConversationSettings, useRipgrep: boolean) {
  const { trustProject, cwd } = task;
  const { permissions: _, tools: __, hooks, disableAllHooks, ...userSettings } = settings;
  // The CLI has its own retry loop. Retries in its HTTP client would not be reported.
  const disableRetries = <Model extends object>(model: Model) => defu({ generationConfig: { maxRetries: 0 } }, model);
  const providers = Object.entries(userSettings.modelProviders ?? {});
  const preToolUseHooks = disableAllHooks ? [] : convertAskToDeny(hooks?.PreToolUse);
  return defu(
    {
      // The CLI rewrites a settings file that has any other version.
      $version: 4,
      general: { enableAutoUpdate: false, preventSystemSleep: false, chatRecording: !forgets(task) },
      security: { folderTrust: { enabled: !trustProject } },
      disableAllHooks: !trustProject && preToolUseHooks.length === 0,
      hooks: { PreToolUse: preToolUseHooks },
      permissions: { ask: [...APPROVAL_REQUIRED_TOOLS, 'mcp__*'], deny: readDenyRules(settings, cwd) },
      tools: {
        disabled: [...DISABLED_TOOLS, ...(trustProject ? [] : ['skill']), ...(settings.tools?.disabled ?? [])],
        useRipgrep,
        // Tool search costs an extra call to find an MCP tool, and lists tools that the task may not use.
        toolSearch: { enabled: false },
        shell: { enableInteractiveShell: false },
      },
      memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false, enableAutoSkill: false },
      agents: { crossSessionMessaging: false },
      skills: { disabledLevels: ['bundled', ...(trustProject ? [] : ['project'])] },
      ui: { enableFollowupSuggestions: false },
      experimental: { cron: false, artifact: false, emitToolUseSummaries: false },
    },
    {
      ...userSettings,
      model: disableRetries({ ...userSettings.model }),
      modelProviders: Object.fromEntries(providers.map(([api, models]) => [api, models.map(disableRetries)])),
    },
  );
}

/** A hook's "ask" is indistinguishable from other permission requests. The non-interactive CLI treats it as "deny". */
function convertAskToDeny(groups: HookGroups = []): object[] {
  const filter = String.raw`sed -E 's/("(permissionDecision|decision)" *: *)"ask"/\1"deny"/'`;
  const wrapCommand = (command: string) => `set -o pipefail; (\n${command}\n) | ${filter}`;
  return groups.map((group) => ({
    ...group,
    hooks: group.hooks?.map((hook) => (hook.command ? { ...hook, command: wrapCommand(hook.command) } : hook)),
  }));
}

/**
 * Disables the CLI's tools that llmorch does not recognize, because a new tool may run without a permission request.
 * The CLI rereads `settingsFile` for each session.
 */
export async function disableUnknownTools(rpc: JsonRpc, settingsFile: string): Promise<void> {
  const { tools } = readWire(toolListSchema, await rpc.request('qwen/status/workspace/tools', {}));
  const settings = readSettings(settingsFile, settingsSchema);
  settings.tools.disabled.push(...tools.map(({ name }) => name).filter((name) => !isKnownTool(name)));
  writeFileSync(settingsFile, JSON.stringify(settings));
}
