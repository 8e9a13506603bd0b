// Loaded into the CLI process with `--import`. Implements the behaviour that the CLI has no settings for.
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { guardInstructionReads } from '@llmorch/adapter-base/instructions';
import { configureSession, getFailedServers, restrictDeclaredTools } from './preload/configure-session.ts';
import { type GeminiCore, importCore } from './preload/core.ts';
import { interceptToolCalls } from './preload/intercept-tool-calls.ts';
import { openSessionChannel } from './preload/session-channel.ts';

function patchSessionInitialization(core: GeminiCore, tempDirectory: string): void {
  let guardedNames: readonly string[] = [];
  let isReadGuardActive = false;
  guardInstructionReads((path) => {
    // The CLI reads the user's GEMINI.md for every session, which confirms that this hook intercepts its reads.
    isReadGuardActive ||= basename(path) === 'GEMINI.md';
    return guardedNames.includes(basename(path)) ? dirname(path) : undefined;
  });

  const { prototype } = core.Config;
  const { initialize } = prototype;
  prototype.initialize = async function () {
    const channel = openSessionChannel(tempDirectory, this.getSessionId());
    const plan = channel.consume('plan');
    if (!plan) return initialize.call(this);
    guardedNames = plan.guardedNames;
    configureSession(this, plan, tempDirectory);
    await initialize.call(this);
    restrictDeclaredTools(this, plan.tools);
    interceptToolCalls(core, this, channel, plan.outputDirectory);
    // The adapter sends no prompt to a session that has no report.
    if (isReadGuardActive) channel.write('report', { failedServers: getFailedServers(this) });
  };
}

const [, scriptPath = ''] = process.argv;
const entryPoint = existsSync(scriptPath) ? realpathSync(scriptPath) : scriptPath;
// A version manager's shim also loads this file, and must forward NODE_OPTIONS unchanged to the CLI.
if (basename(entryPoint) === 'gemini.js') {
  // Restore the user's NODE_OPTIONS for the agent's commands.
  process.env.NODE_OPTIONS = process.env.NODE_OPTIONS?.replace(` --import=${import.meta.url}`, '') ?? '';
  if (!process.env.NODE_OPTIONS) delete process.env.NODE_OPTIONS;
  const core = await importCore(entryPoint);
  if (core) patchSessionInitialization(core, String(process.env.GEMINI_CLI_HOME));
}
