// Adds a changeset for the CLI when a package in its bundle is released, since CLI users get only the bundled copy.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readManifest, root } from './packages.ts';

const directory = join(root, '.changeset');
const { name, peerDependencies = {} } = readManifest(join(root, 'packages/cli'));
const releasedPackages = readdirSync(directory)
  .filter((file) => file.endsWith('.md'))
  .flatMap((file) => readFileSync(join(directory, file), 'utf8').match(/(?<=^['"])@llmorch\/[\w-]+(?=['"]:)/gm) ?? []);

// The bundle includes every package, directly or transitively, except the testkit and the peer dependencies.
const bundledPackages = [...new Set(releasedPackages)].filter(
  (packageName) => packageName !== '@llmorch/testkit' && !(packageName in peerDependencies),
);
if (bundledPackages.length > 0 && !releasedPackages.includes(name)) {
  writeFileSync(
    join(directory, 'rebundle.md'),
    `---\n'${name}': patch\n---\n\nInclude the new ${bundledPackages.join(', ')}.\n`,
  );
}
