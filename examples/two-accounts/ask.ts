// Usage: ask.ts FIRST_CONFIG_DIR SECOND_CONFIG_DIR PROMPT...
// Log in to each account once, with `CLAUDE_CONFIG_DIR=DIR claude`.
import { resolve } from 'node:path';
import { claudeCode } from '@llmorch/adapters-claude-code';
import { createOrchestrator, preference } from '@llmorch/orchestrator';

const [firstDirectory, secondDirectory, ...prompts] = process.argv.slice(2);
if (!firstDirectory || !secondDirectory)
  throw new Error('Missing arguments. Usage: ask.ts FIRST_CONFIG_DIR SECOND_CONFIG_DIR PROMPT...');

const createAccountProvider = (name: string, configDirectory: string) =>
  claudeCode({ name, env: { CLAUDE_CONFIG_DIR: resolve(configDirectory) } });
await using agents = createOrchestrator({
  providers: [createAccountProvider('first', firstDirectory), createAccountProvider('second', secondDirectory)],
  selector: preference(),
});

// An account with an exhausted quota is paused until the quota resets, so later tasks skip it.
agents.subscribe((event) => {
  if (event.type === 'provider_paused') console.error(`${event.provider} is paused: ${event.error.code}`);
});

for (const prompt of prompts) {
  const { text, attempts } = await agents.run(prompt);
  console.log(JSON.stringify({ text, tried: attempts.map(({ provider }) => provider) }));
}
