const createFlagPattern = (...flags: string[]) => new RegExp(`^(--|${flags.join('|')})$`);
const SEARCH_FLAGS = ['-[ABCm]\\d*', '--(line-number|ignore-case|count|fixed-strings|color=never)'];
const READ_ONLY_GIT_COMMANDS = ['status', 'diff', 'log', 'show', 'blame', 'ls-files', 'rev-parse'];

/** Read-only executables, each with the flags known not to execute, write or follow symlinks. */
const READ_ONLY_FLAGS = new Map([
  ['pwd', createFlagPattern()],
  ['ls', createFlagPattern('-[1aAdFhlrRSt]+')],
  ['cat', createFlagPattern('-n')],
  ['nl', createFlagPattern('-ba')],
  ['head', createFlagPattern('-[nc]?\\d*')],
  ['tail', createFlagPattern('-[nc]?\\d*')],
  ['wc', createFlagPattern('-[clmw]+')],
  ['grep', createFlagPattern('-[cEeFHhIiLlnorvwx]+', '--(include|exclude|exclude-dir)=.*', ...SEARCH_FLAGS)],
  ['rg', createFlagPattern('-[ceFgHilnoStvwx]+', '--(files|hidden|no-heading|glob(=.*)?)', ...SEARCH_FLAGS)],
  ['find', createFlagPattern('-(i?name|path|type|maxdepth|mindepth|not|o|prune|print)')],
  [
    'git',
    createFlagPattern(
      '-[bps]+|-[nU]?\\d*',
      '--(stat|numstat|shortstat|name-only|name-status|oneline|short|branch|porcelain|cached|staged|no-color|graph)',
      '--(show-toplevel|abbrev-ref|no-ext-diff|unified=\\d+|max-count=\\d+)',
    ),
  ],
]);

/** The list of read-only commands, as text for the model. */
export const READ_ONLY_COMMANDS_TEXT = `${[...READ_ONLY_FLAGS.keys()].join(', ')} (${READ_ONLY_GIT_COMMANDS.join(', ')}) and sed -n`;

/** Returns the arguments that may be paths if the command is read-only, and `undefined` otherwise. */
export function parseReadPaths([executable = '', ...args]: readonly string[]): string[] | undefined {
  if (executable === 'sed') {
    const [flag, script = '', ...files] = args;
    const printsLines = flag === '-n' && /^\d+(,(\d+|\$))?p$/.test(script);
    return printsLines && files.every((file) => !file.startsWith('-')) ? files : undefined;
  }
  const flagPattern = READ_ONLY_FLAGS.get(executable);
  if (!flagPattern || (executable === 'git' && !READ_ONLY_GIT_COMMANDS.includes(args[0] ?? ''))) return undefined;
  if (args.some((arg) => arg.startsWith('-') && !flagPattern.test(arg))) return undefined;
  // The first operand of a search is its pattern, unless `-e`, `--files` or `--` is present.
  const hasPattern =
    (executable === 'grep' || executable === 'rg') && !args.some((arg) => /^(-\w*e|--files$|--$)/.test(arg));
  const patternIndex = hasPattern ? args.findIndex((arg) => !arg.startsWith('-')) : -1;
  // Flags are included, because after "--" an argument that starts with "-" is a path.
  return args.filter((_, index) => index !== patternIndex);
}
