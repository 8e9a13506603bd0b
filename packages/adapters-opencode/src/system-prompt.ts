import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { followInstructions, listProjectDirectories, readText } from '@llmorch/adapter-base';
import type { AcpSession } from '@llmorch/adapters-acp';

/** Only the first of these file names that exists in the project is used. */
export const INSTRUCTION_FILES = ['AGENTS.md', 'CLAUDE.md', 'CONTEXT.md'];
const DIRECTORY_SECTION = /^ *Working directory: .*\n *Workspace root folder: .*\n *Is directory a git repo: .*/m;

/** Reads the task's instruction files, and returns a function that adapts the CLI's system prompt to the task. */
export function createSystemPromptTransform({ settings, access }: AcpSession, home: string) {
  const { cwd, trustProject, systemPrompt } = settings;
  const appendCustomPrompt = (...sections: string[]) => sections.concat(systemPrompt ?? []).join('\n\n');
  if (trustProject) return (system: string) => appendCustomPrompt(insertPermissionPrompt(system, access.briefing));

  const directories = listProjectDirectories(cwd, home);
  const [root = cwd] = directories;
  const directorySection = [
    `  Working directory: ${cwd}`,
    `  Workspace root folder: ${root}`,
    `  Is directory a git repo: ${existsSync(join(root, '.git')) ? 'yes' : 'no'}`,
  ].join('\n');
  const readInstructions = (path: string) => {
    const realPath = followInstructions(path, cwd, home);
    return realPath ? `Instructions from: ${path}\n${readText(realPath)}` : [];
  };
  const instructionsByName = INSTRUCTION_FILES.map((name) =>
    directories.flatMap((directory) => readInstructions(join(directory, name))),
  );
  const instructions = instructionsByName.find((texts) => texts.length > 0) ?? [];
  return (system: string) => {
    const prompt = insertPermissionPrompt(system, access.briefing).replace(DIRECTORY_SECTION, () => directorySection);
    return appendCustomPrompt(prompt, ...instructions);
  };
}

/** Inserts before the paragraph with the working directory, so that it is part of the cacheable prompt prefix. */
function insertPermissionPrompt(system: string, permissionPrompt: string | undefined): string {
  if (!permissionPrompt) return system;
  const paragraphs = system.split('\n\n');
  const index = paragraphs.findIndex((paragraph) => DIRECTORY_SECTION.test(paragraph));
  return paragraphs.toSpliced(index > 0 ? index : paragraphs.length, 0, permissionPrompt).join('\n\n');
}
