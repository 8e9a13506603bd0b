import { fileURLToPath } from 'node:url';

/** Returns the provider options that run this package's executable `name` instead of a CLI. */
export function getExecutableOptions(name: 'fake-agent' | 'fake-junie') {
  const command = fileURLToPath(new URL(`../dist/${name}.js`, import.meta.url));
  return { command, allowedBinaries: [command] };
}
