// Reviews the uncommitted changes in the current repository, and exits with 1 if any finding blocks them.
import { execFileSync } from 'node:child_process';
import { claudeCode } from '@llmorch/adapters-claude-code';
import { createOrchestrator } from '@llmorch/orchestrator';
import * as z from 'zod';

const schema = z.object({
  findings: z.array(
    z.object({
      file: z.string(),
      line: z.int().min(1),
      severity: z.enum(['blocker', 'suggestion']),
      problem: z.string(),
    }),
  ),
});

const diff = execFileSync('git', ['diff', 'HEAD'], { encoding: 'utf8', maxBuffer: Infinity });
await using agents = createOrchestrator({ providers: [claudeCode()] });

// By default, the agent has read-only access. A response that fails schema validation is sent back for repair.
const { value } = await agents.run(`Review this change for bugs.\n\n${diff}`, { schema });

for (const { file, line, severity, problem } of value.findings) {
  // Model output can contain control characters, which a terminal would interpret.
  console.log(`${file}:${line}: ${severity}: ${problem}`.replace(/\p{Cc}+/gu, ' '));
}
if (value.findings.some(({ severity }) => severity === 'blocker')) process.exitCode = 1;
