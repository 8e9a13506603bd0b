import { rmSync } from 'node:fs';
import { childEntries, copyAssets, createCommandBundles } from '../../tooling/release/bundles.ts';

// The bundles are built concurrently into one directory, so neither can use the `clean` option.
rmSync('dist', { recursive: true, force: true });
copyAssets('dist');

export default createCommandBundles('@llmorch/bullmq', childEntries);
