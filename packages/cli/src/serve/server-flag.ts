import type { FlagSpecs, ParsedArguments } from '../command.ts';
import { message } from './messages.ts';

export const serverFlag = { server: { help: message('flag.server'), value: 'ADDRESS' } } as const satisfies FlagSpecs;

export function getServerAddress(args: ParsedArguments): string | undefined {
  return args.get('server') ?? (process.env.LLMORCH_SERVER || undefined);
}
