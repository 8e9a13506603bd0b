// Loaded into the CLI process with `--import`. Implements the behaviour that the CLI has no settings for.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { enableCompileCache, flushCompileCache } from 'node:module';
import { basename, join } from 'node:path';
import { filterSearches } from './preload/filter-searches.ts';
import { findEntryPoint } from './preload/find-entry-point.ts';
import { interceptModelCalls, sendNotification } from './preload/intercept-model-calls.ts';
import { overrideTrust } from './preload/override-trust.ts';
import { restrictUntrustedProjects } from './preload/restrict-untrusted-projects.ts';
import { sandboxCommands } from './preload/sandbox-commands.ts';
import { createStateReader } from './preload/session-state.ts';

export interface PreloadOptions {
  readonly tempDirectory: string;
  /** CLI arguments that must not appear in the process list. */
  readonly args: readonly string[];
  /** The user's original `NODE_OPTIONS`. */
  readonly nodeOptions: string | undefined;
  /** Environment variables to remove from the environment of the agent's commands. */
  readonly hiddenVariables: readonly string[];
  readonly trustProject: boolean;
  readonly userDirectory: string;
}

const CACHE_FLUSH_DELAY_MS = 3000;

const options: PreloadOptions = JSON.parse(readFileSync(String(process.env.LLMORCH_PRELOAD), 'utf8'));
const [, scriptPath = '', ...args] = process.argv;
const resolvedEntryPoint = existsSync(scriptPath) && findEntryPoint(realpathSync(scriptPath), options.userDirectory);
// Behind a wrapper script, this process is the npm launcher, so spawn the entry point that it would select.
if (resolvedEntryPoint) {
  const { status } = spawnSync(process.execPath, ['--expose-gc', resolvedEntryPoint, ...args], { stdio: 'inherit' });
  process.exit(status ?? 1);
}
// A version manager's shim also loads this file, and must forward NODE_OPTIONS unchanged.
if (basename(scriptPath) === 'cli.js') await patchCli(scriptPath);

async function patchCli(entryPoint: string): Promise<void> {
  if (options.nodeOptions === undefined) delete process.env.NODE_OPTIONS;
  else process.env.NODE_OPTIONS = options.nodeOptions;
  process.argv.push(...options.args);
  enableCompileCache(join(options.userDirectory, 'llmorch', 'compile-cache'));
  setTimeout(flushCompileCache, CACHE_FLUSH_DELAY_MS).unref();

  const readState = createStateReader(options.tempDirectory);
  sandboxCommands(readState, options.hiddenVariables);
  if (!options.trustProject) restrictUntrustedProjects();
  // If patching fails, the CLI still starts so that it can report its version. The adapter then opens no session.
  await Promise.all([
    interceptModelCalls(entryPoint, readState),
    filterSearches(entryPoint, readState),
    options.trustProject || overrideTrust(entryPoint),
  ]).then(
    () => sendNotification('_llmorch/loaded', {}),
    () => {},
  );
}
