import type { Timeouts } from './limits.ts';
import type { Message } from './message.ts';
import { message } from './messages.ts';
import type { PermissionCallback, PermissionLevel } from './permissions.ts';
import type { Effort, JsonSchema, McpServer } from './task-options.ts';

/** A function in the parent process that the model may call. */
export interface HostTool {
  readonly description: string;
  readonly inputSchema: JsonSchema;
  /** Validates `input`, and resolves with the text for the model. A rejection's message is also sent to the model. */
  call(input: unknown, signal: AbortSignal): Promise<string>;
}

/** A task's validated options with defaults applied, resolved for one provider. */
export interface ConversationSettings {
  /** An existing directory, absolute and with symlinks resolved. */
  readonly cwd: string;
  readonly permissions: PermissionLevel;
  readonly allowCommands: readonly string[];
  readonly mcpServers: Readonly<Record<string, McpServer>>;
  readonly trustProject: boolean;
  /** Overrides the provider's timeouts. */
  readonly timeouts: Readonly<Partial<Timeouts>>;
  readonly onPermission?: PermissionCallback;
  /** `model` and `resume` are the CLI's values, without the `provider:` prefix. */
  readonly model?: string;
  readonly resume?: string;
  readonly systemPrompt?: string;
  /** The output schema of every turn, if it is known in advance. */
  readonly schema?: JsonSchema;
  readonly allowNetwork?: boolean;
  /** Existing paths, absolute and with symlinks resolved. */
  readonly allowRead?: readonly string[];
  readonly allowWrite?: readonly string[];
  /** `false` runs commands without a sandbox. Every provider supports it. */
  readonly sandbox?: boolean;
  /** The variables named in the task's `passEnv`, with their values from `process.env`. */
  readonly passEnv?: Readonly<Record<string, string>>;
  readonly effort?: Effort;
  readonly tools?: Readonly<Record<string, HostTool>>;
  /** `false` means that the conversation will not be resumed, so the CLI need not store it. */
  readonly resumable?: boolean;
}

/** The settings that a provider without `honours` supports. */
export const basicSettings = [
  'allowCommands',
  'mcpServers',
  'trustProject',
  'onPermission',
  'model',
  'resume',
  'systemPrompt',
] as const;

const OPTIONAL_SETTINGS = [
  ...basicSettings,
  'allowNetwork',
  'allowRead',
  'allowWrite',
  'passEnv',
  'effort',
  'tools',
] as const;

/** A setting that a provider must list in `honours` to receive a task that uses it. */
export type OptionalSetting = (typeof OPTIONAL_SETTINGS)[number];

interface SettingsSupport {
  readonly name: string;
  readonly honours?: readonly OptionalSetting[];
  objection(settings: ConversationSettings): Message | undefined;
}

/** Returns the reason that `provider` does not support `settings`, or `undefined`. */
export function getUnsupportedReason(provider: SettingsSupport, settings: ConversationSettings): Message | undefined {
  const supportedSettings: readonly OptionalSetting[] = provider.honours ?? basicSettings;
  // This runs for every lease, and V8 iterates an object's keys much faster than it looks up a list of names.
  for (const name in settings) {
    const option = name as OptionalSetting;
    if (isSettingUsed(settings[option]) && OPTIONAL_SETTINGS.includes(option) && !supportedSettings.includes(option))
      return message('agent.unsupported', { provider: provider.name, option });
  }
  return provider.objection(settings);
}

function isSettingUsed(value: unknown): boolean {
  if (typeof value !== 'object') return Boolean(value);
  if (Array.isArray(value)) return value.length > 0;
  for (const _key in value) return true;
  return false;
}
