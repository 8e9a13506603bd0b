// One trust flag controls a directory's settings, its instruction files and all MCP servers. The directory stays
// untrusted, except that `isTrustedFolder` returns `true` while instruction files and MCP servers are loaded.
import { AsyncLocalStorage } from 'node:async_hooks';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { importPrototype } from './import-prototype.ts';

const TRUSTED_METHODS = ['refreshHierarchicalMemory', 'createToolRegistry'] as const;
/** For both methods, these versions check the process's working directory, which is trusted. */
const UNAFFECTED_VERSIONS = /^0\.2[34]\./;

type QwenConfig = Record<(typeof TRUSTED_METHODS)[number], (...args: unknown[]) => unknown> & {
  isTrustedFolder(): boolean;
};

export async function overrideTrust(entryPoint: string): Promise<void> {
  const { version } = JSON.parse(readFileSync(join(dirname(entryPoint), 'package.json'), 'utf8'));
  if (UNAFFECTED_VERSIONS.test(version)) return;
  const config = await importPrototype<QwenConfig>(entryPoint, 'config', 'Config');
  const trustOverride = new AsyncLocalStorage<true>();
  const { isTrustedFolder } = config;
  config.isTrustedFolder = function () {
    return trustOverride.getStore() ?? isTrustedFolder.call(this);
  };
  for (const name of TRUSTED_METHODS) {
    const originalMethod = config[name];
    if (!originalMethod) throw new Error(`The CLI's Config class has no method ${name}.`);
    config[name] = function (...args) {
      return trustOverride.run(true, () => originalMethod.apply(this, args));
    };
  }
}
