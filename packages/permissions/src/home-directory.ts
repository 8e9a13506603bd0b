import { homedir } from 'node:os';
import type { Environment } from '@llmorch/protocol';

/** Returns the home directory of a process that runs with `env`. */
export function getHomeDirectory(env: Environment): string {
  return env.HOME || env.USERPROFILE || homedir();
}
