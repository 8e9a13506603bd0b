import type { Effort } from '@llmorch/protocol';
import * as z from 'zod';
import type { Connection } from './connection.ts';

/** Forces a permission request for every call until the CLI has called llmorch's hook, which `--bare` prevents. */
const ASK_ALL_RULES = ['*'];

interface FlagSettings {
  readonly effort?: Effort;
  readonly includeGitInstructions?: boolean;
  readonly deny: readonly string[];
  readonly ask: readonly string[];
}

export type TaskSettings = ReturnType<typeof trackTaskSettings>;

/** The per-task settings of a reused process. They persist across `/clear`, so each task sets all of them. */
export function trackTaskSettings(connection: Connection) {
  let currentSettings: FlagSettings = { deny: [], ask: [] };
  let isHookActive = false;
  let lastRequest = { json: '', applied: Promise.resolve<unknown>(undefined) };

  async function applySettings(nextSettings: FlagSettings): Promise<void> {
    currentSettings = nextSettings;
    const { effort = null, deny, ask, ...rest } = nextSettings;
    const settings = { ...rest, effortLevel: effort, permissions: { deny, ask: isHookActive ? ask : ASK_ALL_RULES } };
    const json = JSON.stringify(settings);
    const request = { subtype: 'apply_flag_settings', settings };
    if (json !== lastRequest.json) lastRequest = { json, applied: connection.sendControlRequest(request, z.unknown()) };
    await lastRequest.applied;
  }

  return {
    /** Whether the CLI has called llmorch's hook. If so, every `ask` rule comes from the user or the project. */
    get isHookActive() {
      return isHookActive;
    },
    apply: applySettings,
    addDenyRules: (rules: readonly string[]) =>
      applySettings({ ...currentSettings, deny: [...new Set([...currentSettings.deny, ...rules])] }),
    onHookCalled() {
      isHookActive = true;
      return applySettings(currentSettings);
    },
  };
}
