import { existsSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { packages, readManifest, readSources, root } from '../../tooling/release/packages.ts';

const CLI_PACKAGE_NAME = '@llmorch/cli';

function listImportedPackages(directory: string): string[] {
  const names = readSources(directory)
    .flatMap((text) => text.match(/(?<=^(?:import|export|\})[^'\n]* from '|\bimport\(')[^']+/gm) ?? [])
    .filter((path) => !path.startsWith('.') && !isBuiltin(path))
    .flatMap((path) => /^(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  return [...new Set(names)].sort();
}

it.each(packages)('$name declares exactly the packages that it imports, and has a README', (manifest) => {
  const { name, directory, dependencies, peerDependencies, devDependencies } = manifest;
  // The CLI is bundled, so its imports are build-time dependencies.
  const declaredDependencies = { ...(name === CLI_PACKAGE_NAME ? devDependencies : dependencies), ...peerDependencies };
  expect(Object.keys(declaredDependencies).sort()).toEqual(listImportedPackages(directory));
  expect(existsSync(join(directory, 'README.md'))).toBe(true);
});

it('declares the same external dependencies and version ranges in the root manifest, which git installs use', () => {
  const getExternalDependencies = (ranges = {}) =>
    Object.entries(ranges).filter(([name]) => !name.startsWith('@llmorch/'));
  const { dependencies, peerDependencies, devDependencies } = readManifest(root);
  expect(new Set(getExternalDependencies(dependencies).map(String))).toEqual(
    new Set(packages.flatMap((manifest) => getExternalDependencies(manifest.dependencies)).map(String)),
  );
  expect(peerDependencies).toEqual(
    Object.fromEntries(packages.flatMap((manifest) => getExternalDependencies(manifest.peerDependencies))),
  );
  const bundledDependencies = getExternalDependencies(
    packages.find(({ name }) => name === CLI_PACKAGE_NAME)?.devDependencies,
  );
  expect({ ...dependencies, ...devDependencies }).toMatchObject(Object.fromEntries(bundledDependencies));
});
