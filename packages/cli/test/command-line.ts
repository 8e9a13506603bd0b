import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa, type Options } from 'execa';

export const bin = join(import.meta.dirname, '../dist/bin.js');

export const createTestDirectory = () => mkdtempSync(join(tmpdir(), 'cli-'));

/** Writes `content` to a file in a new temp directory and returns its path. Serializes an object as JSON. */
export function writeTempFile(name: string, content: string | Buffer | object): string {
  const path = join(createTestDirectory(), name);
  writeFileSync(path, typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  return path;
}

/** Runs the built CLI, by default in an empty temp directory. */
export function runCli(args: string[], { input = '', ...options }: Pick<Options, 'cwd' | 'env' | 'input'> = {}) {
  return execa(process.execPath, [bin, ...args], { cwd: createTestDirectory(), input, reject: false, ...options });
}

/** Runs the CLI, and returns its stdout and the concatenated source of all modules that it loaded. */
export async function traceLoadedModules(args: string[], env: Record<string, string> = {}) {
  const listFile = writeTempFile('loaded', '');
  const preload = writeTempFile(
    'preload.cjs',
    `process.on('exit', () => require('node:fs').writeFileSync(${JSON.stringify(listFile)}, JSON.stringify(Object.keys(require.cache))));`,
  );
  const { stdout } = await runCli(args, { env: { ...env, NODE_OPTIONS: `--require=${preload}` } });
  const files: string[] = JSON.parse(readFileSync(listFile, 'utf8'));
  return { stdout, code: files.map((file) => readFileSync(file, 'utf8')).join('\n') };
}
