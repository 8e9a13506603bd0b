import type { Message } from '@llmorch/protocol';
import { message } from './messages.ts';
import type { Output } from './output.ts';

export interface FlagSpec {
  readonly help: Message;
  /** The value placeholder in the help text. A flag without one is boolean. */
  readonly value?: string;
  /** `repeat` allows multiple uses. `list` also consumes the following positionals, such as an expanded glob. */
  readonly multiple?: 'repeat' | 'list';
}

export type FlagSpecs = Readonly<Record<string, FlagSpec>>;

/** A command line validated against a command's flags. */
export interface ParsedArguments {
  /** The first positional argument. */
  readonly operand: string | undefined;
  readonly secondOperand: string | undefined;
  has(flag: string): boolean;
  get(flag: string): string | undefined;
  getAll(flag: string): string[] | undefined;
}

export interface CliCommand {
  /** The placeholder of the first positional argument in the help text. Omit it if the command has none. */
  readonly operand?: string;
  readonly secondOperand?: string;
  readonly flags: FlagSpecs;
  /** Returns the exit code. A thrown `LlmorchError` is printed, and its `code` determines the exit code. */
  execute(args: ParsedArguments, output: Output): Promise<number>;
}

/** The flags that every command accepts. */
export const commonFlags = {
  config: { help: message('flag.config'), value: 'FILE' },
  locale: { help: message('flag.locale'), value: 'LOCALE' },
  verbose: { help: message('flag.verbose') },
  help: { help: message('flag.help') },
} as const satisfies FlagSpecs;

export const jsonFlag = { json: { help: message('flag.json') } } as const satisfies FlagSpecs;
