import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { HomeMirror, LaunchContext } from '@llmorch/adapter-base';
import { getHomeDirectory, listExcludedInstructions, mirrorHome } from '@llmorch/adapter-base';
import type { ConversationSettings, Environment } from '@llmorch/protocol';

/** An agent's settings directory, and the entries that its private copy has. */
export interface AgentHome extends Pick<HomeMirror, 'linked' | 'kept'> {
  /** The environment variable for the settings directory. `folder` is its default path, relative to `HOME`. */
  readonly variable: string;
  readonly folder: string;
  written?(original: string): HomeMirror['written'];
}

/** Returns whether the task neither resumes a session nor needs its session persisted. */
export function forgets({ resumable, resume }: ConversationSettings): boolean {
  return resumable === false && resume === undefined;
}

/** Implements `Adapter.spends` for an agent that stops MCP servers, including a project's, only when it exits. */
export function requiresDedicatedProcess({ trustProject, mcpServers }: ConversationSettings): boolean {
  return trustProject || Object.keys(mcpServers).length > 0;
}

export function resolveAgentHome({ variable, folder }: AgentHome, env: Environment): string {
  return resolve(env[variable] || join(getHomeDirectory(env), folder));
}

/** Creates a private copy of `home` in `scratch`. Returns its path, and the `Launch` fields that select it. */
export function createPrivateHome(home: AgentHome, { env, settings, scratch }: LaunchContext) {
  const [original, directory] = [resolveAgentHome(home, env), join(scratch, 'home')];
  const kept = forgets(settings) ? [] : home.kept;
  mirrorHome(directory, { original, linked: home.linked, kept, written: home.written?.(original) });
  return { directory, env: { [home.variable]: directory }, writable: [original] };
}

/** Lists the instruction files `names` that are symlinks to secrets or out of an untrusted project. */
export function listHiddenInstructions(settings: ConversationSettings, names: readonly string[], env?: Environment) {
  // A repository that contains the user's or the agent's home directory is not a project.
  const homes = settings.trustProject ? [] : [...new Set([homedir(), getHomeDirectory(env ?? {})])];
  return [...new Set(homes.flatMap((home) => listExcludedInstructions(settings.cwd, names, home)))];
}
