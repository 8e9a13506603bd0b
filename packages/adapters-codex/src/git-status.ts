import type { Environment } from '@llmorch/protocol';

/**
 * Returns variables that make `git status` fail immediately on an invalid value. Codex runs it on each turn for
 * telemetry, outside the sandbox, which would execute the repository's filter commands. No setting disables that.
 */
export function getGitStatusDisabledEnv({ GIT_CONFIG_PARAMETERS: original }: Environment): Environment {
  return { GIT_CONFIG_PARAMETERS: [original, "'status.showUntrackedFiles=invalid'"].filter(Boolean).join(' ') };
}

/** Returns variables that revert `getGitStatusDisabledEnv`, for commands and hooks. */
export function getGitStatusRestoredEnv({ GIT_CONFIG_PARAMETERS = '' }: Environment): Environment {
  return { GIT_CONFIG_PARAMETERS };
}
