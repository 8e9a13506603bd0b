import { spawnSync } from 'node:child_process';
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const tscPath = join(createRequire(import.meta.url).resolve('typescript/package.json'), '../bin/tsc');

/** Runs tsc on `files` with the base tsconfig and `options`. Returns the diagnostics, or `''` on success. */
export function runTypeScriptCompiler(files: string[], options: object): string {
  using tempDirectory = mkdtempDisposableSync(join(tmpdir(), 'tsconfig-'));
  const compilerOptions = { typeRoots: [join(import.meta.dirname, '../node_modules/@types')], ...options };
  const config = { extends: join(import.meta.dirname, 'tsconfig.base.json'), compilerOptions, files };
  writeFileSync(join(tempDirectory.path, 'tsconfig.json'), JSON.stringify(config));
  const { status, stdout, stderr } = spawnSync(process.execPath, [tscPath, '-p', tempDirectory.path], {
    encoding: 'utf8',
  });
  return status === 0 ? '' : `tsc exited with code ${status}:\n${stdout}${stderr}`;
}
