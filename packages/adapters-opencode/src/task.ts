import { rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { getHomeDirectory } from '@llmorch/adapter-base';
import type { AcpSession } from '@llmorch/adapters-acp';
import type { Environment } from '@llmorch/protocol';
import { toProtections } from './protections.ts';
import { createSystemPromptTransform } from './system-prompt.ts';
import { toolKinds } from './to-tool-call.ts';
import { getOutputDirectory, type OpencodeUserConfig } from './user-config.ts';

export type OpencodeTask = ReturnType<typeof openTask>;

/** Creates the per-session state that is used to handle plugin requests. */
export function openTask(session: AcpSession, user: OpencodeUserConfig, env: Environment) {
  const { settings, access } = session;
  const protections = toProtections(user, settings, env);
  const outputPaths: string[] = [];
  access.protect(protections);
  return {
    session,
    toSystemPrompt: createSystemPromptTransform(session, getHomeDirectory(env)),
    /** The tools that the task is never allowed to use. They are not offered to the model. */
    disabledTools: toolKinds.filter(({ name, kind }) => !access.mayUse(kind) || protections.isToolDenied(name)),
    /** Grants the task read access to `path`, in which the CLI saved long tool output. */
    onLongOutput(path: string): void {
      if (dirname(path) !== getOutputDirectory(user)) return;
      outputPaths.push(path);
      access.grant(path);
    },
    close: async () =>
      settings.resumable === false && Promise.all(outputPaths.map((path) => rm(path, { force: true }))),
  };
}
