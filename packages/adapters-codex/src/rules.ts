import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isSmallFile, readText } from '@llmorch/adapter-base';

/** The `justification` of an `allow` rule that llmorch has converted to `prompt`. */
const OVERRIDE_JUSTIFICATION = 'llmorch decides';

/** Returns the `.rules` files in the `rules` subdirectory of `configDirectory`, such as `.codex`. */
function listRuleFiles(configDirectory: string): string[] {
  const rulesDirectory = join(configDirectory, 'rules');
  const names = existsSync(join(rulesDirectory, '/')) ? readdirSync(rulesDirectory) : [];
  return names.flatMap((name) => (name.endsWith('.rules') ? join(rulesDirectory, name) : [])).filter(isSmallFile);
}

/**
 * Returns the text of each rules file with `allow` rules converted to `prompt`. The strictest matching rule applies, so this
 * copy overrides the original. Unless `canAsk`, the original `prompt` rules become `forbidden`, as in `codex exec`.
 */
export function readRestrictedRules(configDirectories: readonly string[], canAsk: boolean) {
  const definition = `def strict_rule(pattern, decision = "allow", *rest, justification = "by policy", **named):
    if decision == "allow":
        prefix_rule(pattern, decision = "prompt", justification = "${OVERRIDE_JUSTIFICATION}")
    else:
        prefix_rule(pattern, decision = ${canAsk ? 'decision' : '"forbidden"'}, justification = justification)
`;
  const readRules = (file: string) => definition + readText(file).replace(/\bprefix_rule\b/g, 'strict_rule');
  return configDirectories.flatMap(listRuleFiles).map((file) => ({ file, text: readRules(file) }));
}

/** Whether the `reason` of an approval request is a `prompt` rule of the user or the project. */
export function isPromptedByRule(reason: string | null | undefined): boolean {
  return /` requires approval/.test(reason ?? '') && !reason?.endsWith(OVERRIDE_JUSTIFICATION);
}
