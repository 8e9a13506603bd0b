import { join } from 'node:path';
import { isSmallFile, type Protections, readSettings } from '@llmorch/adapter-base';
import * as z from 'zod';

const stringList = z.array(z.string()).optional();

export const permissionsSchema = z.object({ deny: stringList, ask: stringList });

const projectSchema = z.object({
  permissions: permissionsSchema.optional(),
  tools: z.object({ exclude: stringList }).optional(),
});

const READ_RULE = /^(?:Read|ReadFile|ReadFileTool|read_file)\((.+)\)$/;
const WRITE_RULE = /^(?:Edit|EditFile|EditTool|edit|Write|WriteFile|WriteFileTool|write_file)\((.+)\)$/;

/** Includes ask rules, because the CLI treats them as deny rules when it runs non-interactively. */
function getDenyRules({ permissions, tools }: z.infer<typeof projectSchema>): string[] {
  return [...(permissions?.deny ?? []), ...(permissions?.ask ?? []), ...(tools?.exclude ?? [])];
}

/** Returns the user's and the project's rules, with which a process is started. */
export const readDenyRules = (userSettings: z.infer<typeof projectSchema>, cwd: string) =>
  getDenyRules(userSettings).concat(readProjectRules(cwd));

export function readProjectRules(cwd: string): string[] {
  const path = join(cwd, '.qwen', 'settings.json');
  return isSmallFile(path) ? getDenyRules(readSettings(path, projectSchema)) : [];
}

/** The CLI applies path rules only to commands that it recognizes, such as `cat`. The sandbox applies them to all. */
export function getDeniedPaths(rules: readonly string[]): Protections {
  // "//" is relative to the file system root, and "/" to the project root.
  const toGlob = (path: string) => path.replace(/^\.?\//, '');
  const getGlobs = (pattern: RegExp) => rules.flatMap((rule) => pattern.exec(rule.trim())?.[1] ?? []).map(toGlob);
  return { denyRead: getGlobs(READ_RULE), denyWrite: getGlobs(WRITE_RULE) };
}
