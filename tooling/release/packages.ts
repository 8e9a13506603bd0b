import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

type VersionRanges = Record<string, string>;

export interface Manifest {
  name: string;
  version: string;
  exports?: Record<string, Record<string, string>>;
  dependencies?: VersionRanges;
  peerDependencies?: VersionRanges;
  devDependencies?: VersionRanges;
}

export const root = fileURLToPath(new URL('../..', import.meta.url));

export function readManifest(directory: string): Manifest {
  return JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8'));
}

/** The published packages. */
export const packages = readdirSync(join(root, 'packages'))
  .map((name) => join(root, 'packages', name))
  .filter((directory) => existsSync(join(directory, 'package.json')))
  .map((directory) => ({ directory, ...readManifest(directory) }));

/** The source file of each public import specifier, such as `@llmorch/orchestrator/otel`. */
export const publicSources: Record<string, string> = Object.fromEntries(
  packages.flatMap(({ name, directory, exports = {} }) =>
    Object.entries(exports).flatMap(([path, { '@llmorch/source': source }]) =>
      source ? [[name + path.slice(1), join(directory, source)]] : [],
    ),
  ),
);

/** Returns the contents of a package's source files, without tests. */
export function readSources(directory: string): string[] {
  return readdirSync(join(directory, 'src'), { recursive: true, encoding: 'utf8' })
    .filter((file) => /(?<!\.test)\.ts$/.test(file))
    .map((file) => readFileSync(join(directory, 'src', file), 'utf8'));
}
