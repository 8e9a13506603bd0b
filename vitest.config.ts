import { configDefaults, defineConfig } from 'vitest/config';
import { pinnedBin } from './tooling/pinned.ts';
import { bubblewrapBin } from './tooling/test/install-bubblewrap.ts';
import { ConformanceFirstSequencer } from './tooling/test/sequencer.ts';

// `*.MODE.test.ts` files are slow or require additional executables, and run only with `--mode MODE`.
const OPT_IN_MODES = ['redis', 'slow', 'toolchains', 'versions', 'catalog'];
const getModeGlob = (mode: string) => `**/*.${mode}.test.ts`;

/** The tests that run a real CLI. */
const AGENT_TESTS = [
  'packages/adapters-{claude-code,codex,gemini,opencode,qwen-code}/test/**/*.test.ts',
  'packages/cli/test/**/*.test.ts',
  'packages/sandbox/test/mechanisms.test.ts',
  'tests/{fleet,gemini-and-qwen,services}/**/*.test.ts',
  'examples/**/*.test.ts',
];
/** The tests that need a working sandbox. */
const SANDBOX_TESTS = [
  'packages/{adapter-base,adapters-*,batch,jobs,sandbox,server}/test/**/*.test.ts',
  'tests/{faults,secrets}/**/*.test.ts',
];
const ALL_TESTS = ['{packages,tests,tooling,challenges}/**/*.test.ts'];

/** A project's `globalSetup` runs only if one of its files does. `setup.ts` puts `LLMORCH_TEST_BIN` on PATH. */
const PROJECT_SETUPS = {
  agents: { globalSetup: 'tooling/test/install-agents.ts', env: { LLMORCH_TEST_BIN: pinnedBin } },
  sandbox: { globalSetup: 'tooling/test/install-bubblewrap.ts', env: { LLMORCH_TEST_BIN: bubblewrapBin } },
  unit: {},
};

function createProject(name: keyof typeof PROJECT_SETUPS, include: string[], exclude: string[]) {
  return {
    extends: false,
    ssr: { resolve: { conditions: ['@llmorch/source'] } },
    test: {
      name,
      include,
      exclude: [...configDefaults.exclude, ...exclude],
      ...PROJECT_SETUPS[name],
      setupFiles: ['tooling/test/setup.ts'],
      testTimeout: 90_000,
      hookTimeout: 90_000,
      expect: { poll: { timeout: 30_000, interval: 20 } },
    },
  };
}

function createProjects(mode: string) {
  if (OPT_IN_MODES.includes(mode)) return [createProject('agents', [getModeGlob(mode)], [])];
  const optInTests = OPT_IN_MODES.map(getModeGlob);
  return [
    createProject('agents', AGENT_TESTS, optInTests),
    createProject('sandbox', SANDBOX_TESTS, [...optInTests, ...AGENT_TESTS]),
    createProject('unit', ALL_TESTS, [...optInTests, ...AGENT_TESTS, ...SANDBOX_TESTS]),
  ];
}

export default defineConfig(({ mode }) => ({
  test: {
    projects: createProjects(mode),
    globalSetup: ['tooling/test/global-setup.ts'],
    reporters: ['default', './tooling/test/count-reporter.ts'],
    maxWorkers: 3,
    sequence: { sequencer: ConformanceFirstSequencer },
    coverage: { include: ['packages/*/src/**'], reporter: ['text', 'html'] },
  },
}));
