import { createInputError, LlmorchError, toLlmorchError } from '@llmorch/protocol';
import manifest from '../package.json' with { type: 'json' };
import type { CliCommand } from './command.ts';
import { message } from './messages.ts';
import { createOutput, type Output } from './output.ts';
import { parseArguments, peekArguments } from './parse-arguments.ts';
import { reportFailure } from './report-failure.ts';

/** Each command is loaded lazily, so its imports do not slow down the others. Its description is `help.NAME`. */
export const commands: Record<string, () => Promise<CliCommand>> = {
  run: async () => (await import('./run.ts')).run,
  batch: async () => (await import('./batch/batch.ts')).batch,
  report: async () => (await import('./batch/report.ts')).report,
  clean: async () => (await import('./batch/clean.ts')).clean,
  worker: async () => (await import('./batch/worker.ts')).worker,
  serve: async () => (await import('./serve/serve.ts')).serve,
  status: async () => (await import('./serve/status.ts')).status,
  mcp: async () => (await import('./serve/mcp.ts')).mcp,
  doctor: async () => (await import('./doctor.ts')).doctor,
};

/** Runs a command line and returns the exit code. */
export async function main(argv: string[]): Promise<number> {
  const { json, verbose, locale, command } = peekArguments(argv);
  const output = await createOutput(locale);
  try {
    return await dispatchCommand(argv, command, output);
  } catch (thrown) {
    if (verbose && thrown instanceof Error && !(thrown instanceof LlmorchError)) output.logMessage(thrown.stack ?? '');
    return reportFailure(toLlmorchError(thrown), json, output);
  }
}

async function dispatchCommand(argv: string[], name: string | undefined, output: Output): Promise<number> {
  if (name === undefined || name === 'help') {
    const isVersionRequested = argv.includes('--version');
    const isInfoRequested = isVersionRequested || name === 'help' || argv.includes('--help') || argv.includes('-h');
    if (!isInfoRequested && argv[0]) throw createUnknownCommandError(argv[0]);
    const { formatMainHelp } = await import('./help.ts');
    const text = isVersionRequested ? manifest.version : formatMainHelp(output.translator, Object.keys(commands));
    if (isInfoRequested) output.writeResult(`${text}\n`);
    else output.logMessage(text);
    return isInfoRequested ? 0 : 2;
  }
  const command = Object.hasOwn(commands, name) && (await commands[name]?.());
  if (!command) throw createUnknownCommandError(name);
  const args = parseArguments(argv.toSpliced(argv.indexOf(name), 1), name, command);
  if (!args.has('help')) return command.execute(args, output);
  const { formatCommandHelp } = await import('./help.ts');
  output.writeResult(`${formatCommandHelp(output.translator, name, command)}\n`);
  return 0;
}

function createUnknownCommandError(command: string): LlmorchError {
  return createInputError(message('usage.unknownCommand', { command, commands: Object.keys(commands).join(', ') }));
}
