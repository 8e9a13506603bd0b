import { resolve } from 'node:path';
import { readDataFile } from '@llmorch/config';
import { type BatchTaskOptions, splitCommand } from '@llmorch/jobs';
import { permissionLevels, type TaskOptions } from '@llmorch/protocol';
import type { FlagSpec, FlagSpecs, ParsedArguments } from './command.ts';
import { message } from './messages.ts';
import { message as runMessage } from './run/messages.ts';

interface TaskFlag extends FlagSpec {
  readonly name: string;
  /** Returns the option value. Default: `true` for a boolean flag, the array if repeatable, otherwise the string. */
  parse?(values: string[], flag: string): unknown;
}

const parseCommand = ([text = '']: string[], flag: string) => splitCommand(text, `--${flag}`);
const readFileValue = ([file = '']: string[]) => readDataFile(file);

/** Parses `['a=1', 'b']` to `{ a: parseValue('1'), b: true }`. */
function parseKeyValuePairs(values: string[], parseValue: (text: string) => unknown): object {
  const entries = values.map((pair) => pair.split(/=(.*)/s));
  return Object.fromEntries(entries.map(([key, text]) => [key, text === undefined ? true : parseValue(text)]));
}

/** The `Record` type makes the compiler require a flag for each task option. */
const flagByOption: Record<keyof TaskOptions, TaskFlag> = {
  providers: { name: 'provider', help: message('flag.provider'), value: 'NAME', multiple: 'repeat' },
  cwd: { name: 'cwd', help: message('flag.cwd'), value: 'DIR' },
  permissions: { name: 'permissions', help: message('flag.permissions'), value: permissionLevels.join('|') },
  allowCommands: { name: 'allow-command', help: message('flag.allowCommand'), value: 'COMMAND', multiple: 'repeat' },
  allowNetwork: { name: 'allow-network', help: message('flag.allowNetwork') },
  allowRead: { name: 'allow-read', help: message('flag.allowRead'), value: 'PATH', multiple: 'repeat' },
  allowWrite: { name: 'allow-write', help: message('flag.allowWrite'), value: 'PATH', multiple: 'repeat' },
  passEnv: { name: 'pass-env', help: message('flag.passEnv'), value: 'NAME', multiple: 'repeat' },
  sandbox: { name: 'no-sandbox', help: message('flag.noSandbox'), parse: () => false },
  effort: { name: 'effort', help: message('flag.effort'), value: 'low|medium|high' },
  escalate: { name: 'escalate', help: message('flag.escalate') },
  resumable: { name: 'not-resumable', help: message('flag.notResumable'), parse: () => false },
  schema: { name: 'schema', help: message('flag.schema'), value: 'FILE', parse: readFileValue },
  attachments: {
    name: 'attach',
    help: message('flag.attach'),
    value: 'FILE',
    multiple: 'repeat',
    // Unlike `attachments` in a task, the flag is relative to `process.cwd()`.
    parse: (paths) => paths.map((path) => resolve(path)),
  },
  model: { name: 'model', help: message('flag.model'), value: 'MODEL' },
  systemPrompt: { name: 'system-prompt', help: message('flag.systemPrompt'), value: 'TEXT' },
  mcpServers: {
    name: 'mcp-servers',
    help: message('flag.mcpServers'),
    value: 'FILE',
    // The agent CLIs' config files nest the servers under `mcpServers`.
    parse: (values) => readFileValue(values).then((data) => Object(data).mcpServers ?? data),
  },
  resume: { name: 'resume', help: message('flag.resume'), value: 'ID' },
  trustProject: { name: 'trust-project', help: message('flag.trustProject') },
  timeouts: {
    name: 'timeout',
    help: message('flag.timeout'),
    value: 'NAME=TIME',
    multiple: 'repeat',
    // A duration without a name sets the `turn` timeout.
    parse: (values) =>
      parseKeyValuePairs(
        values.map((value) => value.replace(/^(?=\d|none$)/, 'turn=')),
        String,
      ),
  },
  prefer: { name: 'prefer', help: message('flag.prefer'), value: 'NAME' },
  needs: {
    name: 'need',
    help: message('flag.need'),
    value: 'CAPABILITY',
    multiple: 'repeat',
    parse: (values) => parseKeyValuePairs(values, Number),
  },
};

const flagByJobOption: Record<Exclude<keyof BatchTaskOptions, keyof TaskOptions | 'meta'>, TaskFlag> = {
  worktree: { name: 'worktree', help: runMessage('run.flag.worktree') },
  base: { name: 'base', help: runMessage('run.flag.base'), value: 'REF' },
  branch: { name: 'branch', help: runMessage('run.flag.branch'), value: 'NAME' },
  commitMessage: { name: 'commit-message', help: runMessage('run.flag.commitMessage'), value: 'TEXT' },
  setup: { name: 'setup', help: runMessage('run.flag.setup'), value: 'COMMAND', parse: parseCommand },
  verify: { name: 'verify', help: runMessage('run.flag.verify'), value: 'COMMAND', parse: parseCommand },
  protect: { name: 'protect', help: runMessage('flag.protect'), value: 'GLOB', multiple: 'repeat' },
  repairs: {
    name: 'repairs',
    help: runMessage('run.flag.repairs'),
    value: 'N',
    parse: ([text = '']) => (/^-?\d+$/.test(text) ? Number(text) : text),
  },
};

const toFlagSpecs = (flags: TaskFlag[]): FlagSpecs => Object.fromEntries(flags.map((flag) => [flag.name, flag]));

export const taskFlags = toFlagSpecs(Object.values(flagByOption));
export const jobFlags = toFlagSpecs(Object.values(flagByJobOption));
export const providerFlag: FlagSpecs = { provider: flagByOption.providers };

/** Converts the task and job flags in `args` to options, and validates them unless `check` is false. */
export async function readTaskOptions(args: ParsedArguments, { check = true } = {}): Promise<BatchTaskOptions> {
  const options: BatchTaskOptions = {};
  for (const [option, { name, value, multiple, parse }] of Object.entries({ ...flagByOption, ...flagByJobOption })) {
    const values = args.getAll(name);
    if (!values) continue;
    const rawOptions = { [option]: parse ? await parse(values, name) : multiple ? values : !value || values[0] };
    if (check) (await import('./validate-option.ts')).validateOption(rawOptions, name);
    Object.assign(options, rawOptions);
  }
  return options;
}
