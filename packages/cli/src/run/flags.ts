import { quoteShellWords } from '@llmorch/process';
import { commonFlags, type FlagSpecs, jsonFlag, type ParsedArguments } from '../command.ts';
import { serverFlag } from '../serve/server-flag.ts';
import { jobFlags, taskFlags } from '../task-flags.ts';

export const runFlags: FlagSpecs = { ...jobFlags, ...taskFlags, ...serverFlag, ...jsonFlag };

/** These flags apply to a single prompt, or select the provider, which the conversation id already does. */
const FLAGS_OMITTED_ON_RESUME = ['resume', 'attach', 'schema', 'provider', 'prefer'];

/** Returns a command line that resumes `conversationId` with the flags in `args`. */
export function formatResumeCommand(args: ParsedArguments, conversationId: string): string {
  const flags: FlagSpecs = { ...runFlags, config: commonFlags.config };
  const flagArgs = Object.entries(flags).flatMap(([name, { value }]) => {
    if (FLAGS_OMITTED_ON_RESUME.includes(name) || !args.has(name)) return [];
    return value
      ? (args.getAll(name) ?? []).map((flagValue) => `--${name} ${quoteShellWords([flagValue])}`)
      : [`--${name}`];
  });
  const id = /^[\w:.-]+$/.test(conversationId) ? conversationId : quoteShellWords([conversationId]);
  return ['llmorch run --resume', id, ...flagArgs, 'PROMPT'].join(' ');
}
