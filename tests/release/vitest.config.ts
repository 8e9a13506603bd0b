import { defineConfig } from 'vitest/config';

// Unlike the other tests, these inherit the environment, because npm requires the developer's registry settings.
export default defineConfig({
  ssr: { resolve: { conditions: ['@llmorch/source'] } },
  test: {
    include: ['tests/release/release.ts'],
    globalSetup: ['tooling/test/global-setup.ts'],
    reporters: ['verbose', './tooling/test/count-reporter.ts'],
    testTimeout: 600_000,
    hookTimeout: 600_000,
    maxConcurrency: 3,
  },
});
