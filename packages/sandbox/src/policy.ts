import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { PolicyOptions } from '@llmorch/permissions';
import { canWrite, getPathAccess, isConfigFileName, listChildren, PathPolicy, scanScope } from '@llmorch/permissions';
import { createTempDirectory, type TempDirectory } from '@llmorch/process';
import { parseInput } from '@llmorch/runtime';
import { message } from './messages.ts';
import { type ConfineOptions, confineSchema, policySchema } from './options.ts';
import { type Removal, sweep } from './sweep.ts';
import { toWalls, type Walls } from './to-walls.ts';

export function createPolicy(options: PolicyOptions): Policy {
  return new Policy(parseInput(policySchema, options, message('sandbox.options')));
}

/** A path policy with the state that enforcement needs: a temp directory, and the quarantine of configuration files. */
export class Policy extends PathPolicy {
  #tempRoot: TempDirectory | undefined;

  /** Returns the task's temp directory, which is `$TMPDIR` for its commands. Creates it on first use. */
  tempFolder(): string {
    this.#tempRoot ??= createTempDirectory();
    this.tempDirectory = join(this.#tempRoot.path, 'tmp');
    mkdirSync(this.tempDirectory, { recursive: true, mode: 0o700 });
    return this.tempDirectory;
  }

  /** Returns the input of a sandbox mechanism. */
  async walls(rawOptions: ConfineOptions = {}): Promise<Walls> {
    const options = parseInput(confineSchema, rawOptions, message('sandbox.options'));
    const network = options.network ?? this.options.allowNetwork;
    return toWalls(this.scope, await this.listRules(), this.tempFolder(), { ...options, network });
  }

  /** Quarantines the configuration files that a command created directly in `cwd`. Call it after each command. */
  sweepTop(): Removal[] {
    if (!this.activeScan || this.options.permissions !== 'edit') return [];
    const isProtected = (path: string) =>
      isConfigFileName(basename(path), '') && getPathAccess(this.scope, path) === 'read';
    return sweep(this.activeScan.protectedEntries, listChildren(this.cwd).filter(isProtected));
  }

  /** Like `sweepTop`, at any depth. Call it while no command runs. The next command triggers a new scan. */
  async sweep(): Promise<Removal[]> {
    const baseline = this.activeScan;
    const needsQuarantine = baseline && this.options.permissions !== 'full' && canWrite(this.options);
    const current = needsQuarantine ? await scanScope(this.scope, true) : undefined;
    this.resetScan();
    return baseline && current ? sweep(baseline.protectedEntries, current.protectedEntries.keys()) : [];
  }

  /** Calls `sweep`, and removes the temp directory. */
  close(): Promise<Removal[]> {
    return this.sweep().finally(() => this.#tempRoot?.remove());
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.close();
  }
}
