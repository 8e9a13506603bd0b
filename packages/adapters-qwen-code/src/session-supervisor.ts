import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { PermissionDecision } from '@llmorch/adapter-base';
import { type AcpSession, getBackgroundDenyReason } from '@llmorch/adapters-acp';
import type { ToolCall } from '@llmorch/protocol';
import { isWithin, tryRealPath } from '@llmorch/runtime';
import { getStatePath, type PreloadSessionState } from './preload/session-state.ts';
import { getDeniedPaths } from './rules.ts';
import { getOfferedTools } from './to-tool-call.ts';

const SAVED_OUTPUT = /\bsaved to: (.+\.(?:output|txt))$/m;

export type QwenSupervisor = ReturnType<typeof createSupervisor>;

/** Creates the adapter's counterpart to the preload for `session`. The CLI saves long output in `outputDirectory`. */
export function createSupervisor(session: AcpSession, rules: string[], tempDirectory: string, outputDirectory: string) {
  const { access, settings } = session;
  const path = getStatePath(tempDirectory, session.id);
  const state: PreloadSessionState = { tools: getOfferedTools(session), launchers: {}, hiddenPaths: {} };

  function saveState(): void {
    // Write atomically, because the preload may be reading the file for another tool call.
    writeFileSync(`${path}.new`, JSON.stringify(state));
    renameSync(`${path}.new`, path);
  }

  access.protect({ ...getDeniedPaths(rules), refuses: (call) => getBackgroundDenyReason(call, access) });
  saveState();

  return {
    async forwardDecision({ id, name, paths }: ToolCall, { allowed, launcher }: PermissionDecision) {
      if (launcher) state.launchers[id] = launcher.path;
      else if (allowed && name === 'grep_search')
        state.hiddenPaths[id] = await access.hiddenIn(paths?.[0] ?? settings.cwd);
      else return;
      saveState();
    },
    endCall(id: string, output: string): void {
      const [, savedPath] = SAVED_OUTPUT.exec(output) ?? [];
      // A command can forge this line, but cannot guess the name of another task's output file.
      if (savedPath && isInsideDirectory(outputDirectory, savedPath)) access.grant(savedPath);
      if (!(id in state.launchers || id in state.hiddenPaths)) return;
      delete state.launchers[id];
      delete state.hiddenPaths[id];
      saveState();
    },
    close: () => rmSync(path, { force: true }),
  };
}

function isInsideDirectory(directory: string, file: string): boolean {
  const [realDirectory, realFile] = [directory, file].map(tryRealPath);
  return realDirectory !== undefined && realFile !== undefined && isWithin(realDirectory, dirname(realFile));
}
