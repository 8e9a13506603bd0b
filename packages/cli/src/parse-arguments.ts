import { parseArgs } from 'node:util';
import { createInputError } from '@llmorch/protocol';
import { type CliCommand, commonFlags, type FlagSpecs, type ParsedArguments } from './command.ts';
import { message } from './messages.ts';

/** Tokenizes `args` with `util.parseArgs`, but validates them here so that error messages can be translated. */
export function parseArguments(args: string[], name: string, command: CliCommand): ParsedArguments {
  const flags: FlagSpecs = { ...command.flags, ...commonFlags };
  const optionTypes = Object.entries(flags).map(([flag, { value }]) => [flag, { type: value ? 'string' : 'boolean' }]);
  const options = { ...Object.fromEntries(optionTypes), help: { type: 'boolean', short: 'h' } };
  const valuesByFlag = new Map<string, string[]>();
  const operands: string[] = [];
  let activeList: string[] | undefined;

  for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
    if (token.kind === 'positional') {
      if (activeList) activeList.push(token.value);
      else if ([command.operand, command.secondOperand][operands.length]) operands.push(token.value);
      else throw createInputError(message('usage.extraArgument', { argument: token.value }));
      continue;
    }
    activeList = undefined;
    if (token.kind !== 'option') continue;
    const { rawName: flag, value, inlineValue } = token;
    const spec = Object.hasOwn(flags, token.name) ? flags[token.name] : undefined;
    if (!spec) throw createInputError(message('usage.unknownFlag', { flag, command: name }));
    if (!spec.value && value !== undefined) throw createInputError(message('usage.takesNoValue', { flag }));
    if (spec.value && (value === undefined || (!inlineValue && /^--\w/.test(value)))) {
      throw createInputError(message('usage.needsValue', { flag, value: spec.value }));
    }
    const values = valuesByFlag.getOrInsert(token.name, []);
    if (values.length > 0 && !spec.multiple) throw createInputError(message('usage.repeatedFlag', { flag }));
    if (value !== undefined) values.push(value);
    if (spec.multiple === 'list') activeList = values;
  }

  return {
    operand: operands[0],
    secondOperand: operands[1],
    has: (flag) => valuesByFlag.has(flag),
    get: (flag) => valuesByFlag.get(flag)?.[0],
    getAll: (flag) => valuesByFlag.get(flag),
  };
}

/** Parses the command name and output flags without validation, since they also apply to an invalid command line. */
export function peekArguments(args: string[]): { json: boolean; verbose: boolean; locale?: string; command?: string } {
  const options = { locale: { type: 'string' }, config: { type: 'string' } } as const;
  const { values, positionals } = parseArgs({ args, options, strict: false });
  const locale = typeof values.locale === 'string' ? values.locale : undefined;
  return { json: 'json' in values, verbose: 'verbose' in values, locale, command: positionals[0] };
}
