import { watchSessionLog } from './copilot-log.ts';
import { defineAcpAgent } from './define-acp-agent.ts';

const KEY_VARIABLES = ['COPILOT_GITHUB_TOKEN', 'COPILOT_PROVIDER_API_KEY', 'COPILOT_PROVIDER_BEARER_TOKEN'];

/** Creates a provider for GitHub Copilot CLI. */
export const copilot = defineAcpAgent({
  name: 'copilot',
  command: 'copilot',
  args: [
    '--acp',
    '--no-auto-update',
    '--no-ask-user',
    '--no-remote-export',
    '--disable-builtin-mcps',
    '--disallow-temp-dir',
    `--secret-env-vars=${KEY_VARIABLES.join()}`,
  ],
  npmPackage: '@github/copilot',
  versions: { oldest: '1.0.102', newestTested: '1.0.102' },
  login: 'copilot login',
  keys: KEY_VARIABLES,
  // `TMPDIR` is private, because the CLI reads its temp directory without a permission request.
  env: ({ scratch, settings, env }) => ({
    TMPDIR: scratch,
    COPILOT_ALLOW_ALL: undefined,
    COPILOT_MODEL: settings.model ?? env.COPILOT_MODEL,
  }),
  home: {
    variable: 'COPILOT_HOME',
    folder: '.copilot',
    linked: ['config.json', 'settings.json', 'hooks', 'copilot-instructions.md'],
    kept: ['session-state'],
  },
  instructionFiles: ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md', '.github/copilot-instructions.md'],
  projectCode: [
    ...['hooks', 'extensions', 'copilot', 'lsp.json', 'mcp.json'].map((name) => `.github/${name}`),
    ...['.claude/settings.json', '.claude/settings.local.json', '.mcp.json'],
  ],
  takesMcpServers: false,
  failures: { empty_response: /No response was returned/ },
  watchTurn: watchSessionLog,
  sumsUsage: true,
  // `chooseModel` is a no-op, because `COPILOT_MODEL` selects the model.
  quirks: { stopsAtRefusal: true, chooseModel: async () => {} },
});
