import { join, relative } from 'node:path';
import { isSmallFile, listProjectDirectories, type Protections, readSettings } from '@llmorch/adapter-base';
import * as z from 'zod';

const stringListSchema = z
  .array(z.unknown())
  .transform((items) => items.filter((item) => typeof item === 'string'))
  .catch([]);
const rulesSchema = z.object({
  permissions: z.object({ deny: stringListSchema, ask: stringListSchema }).catch({ deny: [], ask: [] }),
  hooks: z.object({ PermissionRequest: z.unknown().optional() }).catch({}),
  sandbox: z
    .object({ filesystem: z.object({ denyRead: stringListSchema, denyWrite: stringListSchema }) })
    .catch({ filesystem: { denyRead: [], denyWrite: [] } }),
});
const PATH_RULE = /^(Read|Edit|Write)\((.+)\)$/s;

/** The restrictions of one settings file. In a rule such as `Read(/docs)`, the path is relative to `baseDirectory`. */
export type RuleSet = z.output<typeof rulesSchema> & { readonly baseDirectory: string };

export function parseRules(settings: unknown, baseDirectory: string): RuleSet {
  return { ...rulesSchema.parse(settings), baseDirectory };
}

/** Reads the project's rules, which apply even if it is untrusted. Local settings may be at the repository root. */
export function readProjectRules(cwd: string): RuleSet[] {
  const [repositoryRoot = cwd] = listProjectDirectories(cwd);
  const localFiles = [cwd, repositoryRoot].map((directory) => join(directory, '.claude', 'settings.local.json'));
  const files = [join(cwd, '.claude', 'settings.json'), ...new Set(localFiles)].filter(isSmallFile);
  return files.map((file) => parseRules(readSettings(file, z.looseObject({})), cwd));
}

/** Merges the `deny` and `ask` rules, with absolute paths so that they are valid in any settings file. */
export function mergePermissionRules(ruleSets: readonly RuleSet[]): { deny: string[]; ask: string[] } {
  const getAbsoluteRules = (kind: 'deny' | 'ask') =>
    ruleSets.flatMap(({ permissions, baseDirectory }) =>
      permissions[kind].map((rule) =>
        rule.replace(/(?<=^(Read|Edit|Write)\()\/(?!\/)/, () => `${toPattern(baseDirectory)}/`),
      ),
    );
  return { deny: getAbsoluteRules('deny'), ask: getAbsoluteRules('ask') };
}

/** Returns the deny rule that excludes `path` from the CLI's searches. */
export const toReadDenyRule = (path: string) => `Read(${toPattern(path)})`;

const toPattern = (path: string) => `/${path.replace(/[\\*?[\]()]/g, '\\$&')}`;

/** Returns the paths that `ruleSets` deny, to enforce them on commands. `ask` rules count too unless `canAsk`. */
export function getDeniedPaths(ruleSets: readonly RuleSet[], cwd: string, canAsk: boolean): Protections {
  const [denyRead, denyWrite]: [string[], string[]] = [[], []];
  for (const { permissions, sandbox, baseDirectory } of ruleSets) {
    const relativeBase = relative(cwd, baseDirectory);
    for (const rule of [...permissions.deny, ...(canAsk ? [] : permissions.ask)]) {
      const [, tool, pattern = '!'] = PATH_RULE.exec(rule) ?? [];
      if (!pattern.startsWith('!')) (tool === 'Read' ? denyRead : denyWrite).push(toGlob(pattern, relativeBase));
    }
    const resolvePath = (path: string) => (/^[/~]/.test(path) ? path : join(relativeBase, path));
    denyRead.push(...sandbox.filesystem.denyRead.map(resolvePath));
    denyWrite.push(...sandbox.filesystem.denyWrite.map(resolvePath));
  }
  return { denyRead, denyWrite };
}

/** As in `.gitignore`, a `pattern` without a slash matches at any depth. */
function toGlob(pattern: string, relativeBase: string): string {
  const path = pattern.replace(/^\.\//, '').replace(/(?<=[^/])\/(\*\*)?$/, '');
  if (path.startsWith('/')) return path.startsWith('//') ? path.slice(1) : join(relativeBase, path.slice(1));
  return path.includes('/') || path === '~' ? path : `**/${path}`;
}
