import { resolve } from 'node:path';
import { isWithin } from '@llmorch/runtime';
import { resolveTargets, tryLstat } from './file-system.ts';
import { type PathAccess, type PathRule, simplifyRules } from './rules.ts';
import { applyScanResult, type ScanResult, scanScope } from './scan.ts';
import { createScope, getPathAccess, type PathScope, type PolicyOptions } from './scope.ts';

const MAX_PATH_LENGTH = 4096;

/** CLIs differ in whether they expand "~" and accept URLs, so neither is treated as a path in `cwd`. */
const isPlainPath = (path: string) => path.length <= MAX_PATH_LENGTH && !/^(~|file:)|\0/.test(path);

/** One task's path permissions, for both file tools and commands. Accesses the disk only when it is queried. */
export class PathPolicy {
  readonly cwd: string;
  protected readonly options: PolicyOptions;
  /** The last scan that was used since `resetScan`. */
  protected activeScan: ScanResult | undefined;
  /** A directory that is writable regardless of the rules. */
  protected tempDirectory: string | undefined;
  #scope: PathScope | undefined;
  #pendingScan: Promise<ScanResult> | undefined;

  constructor(options: PolicyOptions) {
    this.cwd = options.cwd;
    this.options = options;
  }

  protected get scope(): PathScope {
    this.#scope ??= createScope(this.options);
    return this.#scope;
  }

  /** `path` is a tool's argument, which is resolved from the directory `from`. Symlinks are followed. */
  mayRead(path: string, from = this.cwd): boolean {
    return (
      isPlainPath(path) &&
      !this.scope.denyRead.covers(resolve(from, path)) &&
      resolveTargets(path, from).every((target) => this.#getAccess(target) !== 'none')
    );
  }

  mayWrite(path: string, from = this.cwd): boolean {
    return (
      isPlainPath(path) &&
      this.#getAccess(resolve(from, path)) !== 'read' &&
      resolveTargets(path, from).every((target) => this.#getAccess(target) === 'write')
    );
  }

  /** Returns the unreadable paths in `directory`, which a search tool must exclude. */
  async hiddenIn(directory: string): Promise<string[]> {
    return simplifyRules(await this.listRules())
      .filter(({ path, access }) => access === 'none' && isWithin(directory, path) && tryLstat(path))
      .map(({ path }) => path);
  }

  /** Returns all rules. Scans the task's directories on the first call, and again after `resetScan`. */
  async listRules(): Promise<PathRule[]> {
    this.#pendingScan ??= scanScope(this.scope).catch((error) => {
      this.#pendingScan = undefined;
      throw error;
    });
    this.activeScan = await this.#pendingScan;
    return applyScanResult(this.scope, this.activeScan);
  }

  protected resetScan(): void {
    this.#pendingScan = undefined;
    this.activeScan = undefined;
  }

  #getAccess(realPath: string): PathAccess {
    if (this.tempDirectory && isWithin(this.tempDirectory, realPath)) return 'write';
    // The scan takes precedence, so that a command cannot expose a secret by adding it to git's index.
    return this.activeScan?.hidden.has(realPath) ? 'none' : getPathAccess(this.scope, realPath);
  }
}
