import { isAbsolute, resolve, sep } from 'node:path';
import type { ConversationSettings, DeniedPaths, Environment, PermissionLevel } from '@llmorch/protocol';
import { expandHome, isWithin, tryRealPath } from '@llmorch/runtime';
import { getHomeDirectory } from './home-directory.ts';
import { isConfigFileName } from './names.ts';
import type { PathPolicy } from './path-policy.ts';
import type { PolicyOptions } from './scope.ts';

export interface PolicyContext {
  readonly settings: ConversationSettings;
  readonly env: Environment;
  /** Names of the CLI's configuration files and directories, which are not writable below `full`. */
  readonly settingsNames?: readonly string[];
}

/** Returns the level of calls that `onPermission` approves: `read` is raised to `edit` if the callback is set. */
export function getMaxPermissionLevel({ permissions, onPermission }: ConversationSettings): PermissionLevel {
  return permissions === 'read' && onPermission ? 'edit' : permissions;
}

export function toPolicyOptions({ settings, env, settingsNames }: PolicyContext): PolicyOptions {
  const { cwd, permissions, allowNetwork, allowRead, allowWrite } = settings;
  const denyWrite =
    permissions === 'full'
      ? []
      : settingsNames?.filter((name) => !isConfigFileName(name, '')).map((name) => `**/${name}`);
  return { cwd, permissions, allowNetwork, allowRead, allowWrite, denyWrite, env };
}

/** The path policies of one conversation: the permission level, minus deny rules, plus granted paths. */
export class ConversationPolicies<Policy extends PathPolicy = PathPolicy> {
  readonly settings: ConversationSettings;
  /** All policies that `createPolicy` has returned. */
  readonly createdPolicies: Policy[] = [];
  readonly #context: PolicyContext;
  readonly #createPolicy: (options: PolicyOptions) => Policy;
  readonly #cache = new Map<string, Policy>();
  readonly #denyRead: string[] = [];
  readonly #denyWrite: string[] = [];
  readonly #grants = new Set<string>();

  constructor(context: PolicyContext, createPolicy: (options: PolicyOptions) => Policy) {
    this.settings = context.settings;
    this.#context = context;
    this.#createPolicy = createPolicy;
  }

  /** The policy of the permission level. Undefined at `full` if there are no deny rules. */
  get policy(): Policy | undefined {
    return this.#getPolicy({});
  }

  /** The policy for calls that `onPermission` approved. */
  get approvedPolicy(): Policy | undefined {
    return this.#getPolicy({ permissions: getMaxPermissionLevel(this.settings) });
  }

  /** A policy with the same read access, in which only a separate temp directory is writable. */
  get readOnlyPolicy(): Policy | undefined {
    const { permissions, allowRead = [], allowWrite = [] } = this.settings;
    if (permissions === 'full') return this.policy;
    return this.#getPolicy({ permissions: 'read', allowRead: [...allowRead, ...allowWrite], allowWrite: [] });
  }

  /** A policy that applies only the deny rules. Undefined if there are none. */
  get denyPolicy(): Policy | undefined {
    return this.#getPolicy({ permissions: 'full' });
  }

  get deniedPaths(): DeniedPaths {
    // The agent's home directory can differ from the parent process's.
    const expandPattern = (pattern: string) => expandHome(pattern, getHomeDirectory(this.#context.env));
    return { denyRead: this.#denyRead.map(expandPattern), denyWrite: this.#denyWrite.map(expandPattern) };
  }

  /** The granted paths that exist, each as its real path and as it was passed to `grantRead`. */
  get grantedPaths(): string[] {
    return [...this.#grants].flatMap((path) => {
      const realPath = tryRealPath(path);
      return realPath ? [...new Set([realPath, path])] : [];
    });
  }

  /** Uses the read-only policy, because a scan by a writable policy would schedule a quarantine pass. */
  async hiddenIn(directory: string): Promise<string[]> {
    return (await this.readOnlyPolicy?.hiddenIn(directory)) ?? [];
  }

  mayRead(path: string, from = this.settings.cwd): boolean {
    return (this.policy?.mayRead(path, from) ?? true) || this.#isGranted(path, from);
  }

  mayWrite(path: string): boolean {
    return this.policy?.mayWrite(path) ?? true;
  }

  addDenyRules({ denyRead = [], denyWrite = [] }: Partial<DeniedPaths>): void {
    this.#denyRead.push(...denyRead);
    this.#denyWrite.push(...denyWrite);
    if (denyRead.length + denyWrite.length > 0) this.#cache.clear();
  }

  grantRead(path: string): void {
    this.#grants.add(path);
  }

  #getPolicy(overrides: Partial<ConversationSettings>): Policy | undefined {
    const options = toPolicyOptions({ ...this.#context, settings: { ...this.settings, ...overrides } });
    if (options.permissions === 'full' && this.#denyRead.length + this.#denyWrite.length === 0) return undefined;
    return this.#cache.getOrInsertComputed(`${options.permissions} ${options.allowWrite ?? ''}`, () => {
      const denyWrite = [...(options.denyWrite ?? []), ...this.#denyWrite];
      const policy = this.#createPolicy({ ...options, denyRead: [...this.#denyRead], denyWrite });
      this.createdPolicies.push(policy);
      return policy;
    });
  }

  #isGranted(path: string, from: string): boolean {
    const roots = this.grantedPaths;
    // The OS resolves symlinks before "..", but a CLI that normalizes the path first does not. Check both.
    const targets = [resolve(from, path), isAbsolute(path) ? path : from + sep + path].map(tryRealPath);
    return (
      targets.every((target) => target && roots.some((root) => isWithin(root, target))) &&
      (this.denyPolicy?.mayRead(path, from) ?? true)
    );
  }
}
