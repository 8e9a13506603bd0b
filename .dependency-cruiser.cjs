const adapterBase = ['adapter-base', 'permissions', 'process', 'sandbox', 'transport-pipe'];
const acp = ['adapters-acp', ...adapterBase];

/** What each package may import from the workspace, besides `protocol` and `runtime`. The command, `cli`, may import anything. */
const layers = {
  protocol: [],
  runtime: [],
  permissions: ['process'],
  report: ['jobs'],
  'transport-pipe': [],
  'transport-file': [],
  parser: [],
  breaker: [],
  pool: [],
  i18n: [],
  process: [],
  sandbox: ['permissions', 'process'],
  'adapter-base': adapterBase,
  'adapters-claude-code': adapterBase,
  'adapters-codex': adapterBase,
  'adapters-acp': adapterBase,
  'adapters-gemini': acp,
  'adapters-qwen-code': acp,
  'adapters-opencode': acp,
  'adapters-junie': acp,
  'adapters-catalog': ['adapters-opencode', ...acp],
  'adapters-pipe': [...adapterBase, 'transport-file'],
  orchestrator: ['pool', 'breaker', 'parser'],
  workspace: ['process'],
  jobs: ['permissions', 'process', 'sandbox', 'workspace'],
  batch: ['permissions', 'process', 'jobs', 'workspace'],
  bullmq: ['jobs'],
  server: ['process', 'jobs'],
  config: ['process', 'jobs', 'adapters-[^/]+'],
  testkit: [],
};

module.exports = {
  forbidden: [
    ...Object.entries(layers).map(([name, allowed]) => ({
      name: `layer-${name}`,
      severity: 'error',
      from: { path: `^packages/${name}/` },
      to: {
        path: '^packages/',
        pathNot: `^packages/(${[name, ...allowed, 'protocol', ...(name === 'protocol' ? [] : ['runtime'])].join('|')})/`,
      },
    })),
    {
      name: 'package-without-a-layer',
      severity: 'error',
      from: { path: '^packages/', pathNot: `^packages/(${[...Object.keys(layers), 'cli'].join('|')})/` },
      to: {},
    },
    { name: 'no-tooling', severity: 'error', from: {}, to: { path: '^(tooling|tests|challenges|examples)/' } },
    { name: 'no-unresolved', severity: 'error', from: {}, to: { couldNotResolve: true } },
    {
      name: 'no-cycle',
      severity: 'error',
      from: {},
      to: { circular: true },
    },
  ],
  options: {
    exclude: '\\.test\\.ts$',
    doNotFollow: 'node_modules',
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['@llmorch/source', 'import', 'node', 'default'],
    },
  },
};
