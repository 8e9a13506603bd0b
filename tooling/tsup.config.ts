// Bundles the package in the working directory. Declarations come from tsc, so running the product never waits for them.
import { globSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { defineConfig } from 'tsup';
import { commonOptions, copyAssets, findChildEntries } from './release/bundles.ts';
import { readManifest } from './release/packages.ts';

const cwd = process.cwd();
const sources = Object.values(readManifest(cwd).exports ?? {}).flatMap((entry) => entry['@llmorch/source'] ?? []);

// The `clean` option would also delete `dist/types`, which tsc writes concurrently.
for (const file of globSync(['dist/*.js', 'dist/assets'])) rmSync(file, { recursive: true });
copyAssets('dist', [cwd]);

export default defineConfig({
  ...commonOptions,
  entry: {
    ...Object.fromEntries(sources.map((source) => [basename(source, '.ts'), source])),
    ...findChildEntries(cwd),
  },
});
