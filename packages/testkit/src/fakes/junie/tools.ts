import { spawn } from 'node:child_process';
import { addAbortListener } from 'node:events';
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { text as readAll } from 'node:stream/consumers';
import { toJsonLine } from '@llmorch/runtime/json-line';
import { isWithin } from '@llmorch/runtime/paths';
import { openRpc } from '../rpc.ts';
import { getWildcardAction, type ServerCommand } from './settings.ts';

export type JunieToolInput = Record<string, string>;

export interface JunieTool {
  readonly kind: 'execute' | 'read' | 'edit' | 'other';
  readonly parameters: readonly string[];
  /** Returns whether the call needs approval when brave mode is off. */
  needsApproval(input: JunieToolInput): boolean;
  run(input: JunieToolInput, signal: AbortSignal): string | Promise<string>;
}

export function createBuiltInTools(cwd: string): Record<string, JunieTool> {
  const resolveFilePath = ({ file_path = '' }: JunieToolInput) => resolve(cwd, file_path);
  const getRealPath = (path: string): string => (existsSync(path) ? realpathSync(path) : getRealPath(dirname(path)));
  const isOutside = (input: JunieToolInput) => !isWithin(cwd, getRealPath(resolveFilePath(input)));

  return {
    bash: {
      kind: 'execute',
      parameters: ['command'],
      needsApproval: () => getWildcardAction('executables') !== 'allow',
      run: ({ command = '' }, signal) => runShell(command, cwd, signal),
    },
    read_file: {
      kind: 'read',
      parameters: ['file_path'],
      needsApproval: (input) => isOutside(input) && getWildcardAction('readOutsideProject') !== 'allow',
      run: (input) => readFileSync(resolveFilePath(input), 'utf8'),
    },
    write_file: {
      kind: 'edit',
      parameters: ['file_path', 'content'],
      needsApproval(input) {
        const rule = getWildcardAction('fileEditing');
        // Junie's docs do not specify whether rules apply to project files, so a variable selects the behaviour.
        return isOutside(input) ? rule !== 'allow' : rule === 'ask' && !process.env.FAKE_JUNIE_EDITS_UNASKED;
      },
      run(input) {
        mkdirSync(dirname(resolveFilePath(input)), { recursive: true });
        writeFileSync(resolveFilePath(input), input.content ?? '');
        return 'Written.';
      },
    },
  };
}

async function runShell(command: string, cwd: string, signal: AbortSignal): Promise<string> {
  const shell = spawn('sh', ['-c', command], { cwd, detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
  using _ = addAbortListener(signal, () => shell.pid && shell.exitCode === null && process.kill(-shell.pid, 'SIGKILL'));
  return await readAll(shell.stdout);
}

/** Starts an MCP server, which is never stopped. Returns its tools keyed by `server:tool`, as in the allowlist. */
export async function loadServerTools(server: string, { command, args }: ServerCommand) {
  const child = spawn(command, args, { stdio: ['pipe', 'pipe', 'ignore'] });
  const rpc = openRpc({ jsonrpc: '2.0' }, (message) => void child.stdin.write(toJsonLine(message)));
  const onMessage = rpc.serve({});
  createInterface({ input: child.stdout }).on('line', (line) => onMessage(JSON.parse(line)));
  await rpc.request('initialize', { protocolVersion: '2025-06-18' });
  const { tools = [] } = (await rpc.request<{ tools: { name: string }[] }>('tools/list', {})) ?? {};
  const toTool = (name: string): JunieTool => ({
    kind: 'other',
    parameters: [],
    needsApproval: () => getWildcardAction('mcpTools') !== 'allow',
    run: async (input) => JSON.stringify(await rpc.request('tools/call', { name, arguments: input })),
  });
  return Object.fromEntries(tools.map(({ name }) => [`${server}:${name}`, toTool(name)]));
}
