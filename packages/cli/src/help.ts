import type { Translator } from '@llmorch/protocol';
import { alignColumns } from '@llmorch/report/format';
import { type CliCommand, commonFlags, type FlagSpecs } from './command.ts';
import { message } from './messages.ts';

export function formatMainHelp({ t }: Translator, commandNames: string[]): string {
  const rows = commandNames.map((name) => [name, t(`help.${name}`)]);
  return [
    `llmorch: ${t('help.about')}`,
    formatSection(`${t('help.commands')}:`, rows),
    formatFlags(t, { version: { help: message('flag.version') }, help: commonFlags.help }),
    t('help.more'),
  ].join('\n\n');
}

export function formatCommandHelp({ t }: Translator, name: string, command: CliCommand): string {
  const operands = [command.operand, command.secondOperand].flatMap((operand) => (operand ? `[${operand}]` : []));
  return [
    `${t('help.usage')}: ${['llmorch', name, ...operands].join(' ')} [OPTION]...`,
    t(`help.${name}`),
    formatFlags(t, { ...command.flags, ...commonFlags }),
  ].join('\n\n');
}

/** Formats `heading`, then `rows` as indented columns. */
export function formatSection(heading: string, rows: string[][]): string {
  return [heading, ...alignColumns(rows).map((line) => `  ${line}`)].join('\n');
}

function formatFlags(t: Translator['t'], flags: FlagSpecs): string {
  const rows = Object.entries(flags).map(([name, { help, value, multiple }]) => [
    `--${name}${value ? ` ${value}` : ''}${multiple === 'list' ? '...' : ''}`,
    t(help.id),
  ]);
  return formatSection(`${t('help.options')}:`, rows);
}
