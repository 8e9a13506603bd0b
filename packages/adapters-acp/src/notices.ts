/** Patterns for status messages that an agent sends as model text. Each is matched against one whole chunk. */
export interface Notices {
  /** Matches a failed model call that the agent will retry. */
  readonly retry?: RegExp;
  /** Matches a failed turn. Applies only to the turn's last chunk. */
  readonly failure?: RegExp;
  /** Matches any other text that is not part of the answer. */
  readonly info?: RegExp;
}

/** Patterns of Copilot CLI, pi and Kimi Code. No model emits these as one chunk, so they apply to every agent. */
const COMMON_PATTERNS = {
  retry:
    /^\s*(Info: [^\n]*\. Retrying\.\.\.|Retrying \(attempt \d.*|Model request failed; retrying \(attempt \d.*)\s*$/s,
  info: /^(Retry finished, resuming\.|Info: Operation cancelled by user)$/,
};
const COPILOT_PATTERNS = { ...COMMON_PATTERNS, failure: /^Error: /, info: /^(Info|Warning): / };

/** Returns the default patterns for `agentName`, the name from the handshake, merged with `overrides`. */
export function getStatusPatterns(agentName: string | undefined, overrides: Notices | undefined): Notices {
  return { ...(agentName === 'Copilot' ? COPILOT_PATTERNS : COMMON_PATTERNS), ...overrides };
}
