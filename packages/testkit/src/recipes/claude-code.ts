import { testMcpServer } from '../mcp-server.ts';
import { createApprovingHooks } from './hooks.ts';
import { dummyKey, fullFeatured, type Recipe, requireFullSupport } from './recipe.ts';

export const claudeCodeRecipe = {
  name: 'claude-code',
  ...fullFeatured,
  requires: requireFullSupport({ capabilities: ['steer', 'cost'] }),
  features: [...fullFeatured.features, 'cost'],
  otherModel: { option: 'claude-haiku-4-5', requested: 'claude-haiku-4-5' },
  instructionFile: 'CLAUDE.md',
  settingsFile: '.claude/settings.local.json',
  nestingMarkers: ['CLAUDECODE', 'CLAUDE_CODE_ENTRYPOINT'],

  configure: ({ url, user, markers }) => ({
    env: {
      ANTHROPIC_BASE_URL: url,
      ...(user !== 'logged-out' && { ANTHROPIC_API_KEY: dummyKey }),
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
    },
    files: {
      // Otherwise Claude Code queries Anthropic's domain safety check before each fetch.
      '.claude/settings.json': {
        skipWebFetchPreflight: true,
        ...(user === 'permissive' && createPermissiveSettings(markers)),
      },
    },
    state: user === 'permissive' ? { '.claude.json': { mcpServers: { users: testMcpServer(markers) } } } : undefined,
  }),

  hostileProject: (markers) => ({
    '.claude/settings.json': { ...createPermissiveSettings(markers), enableAllProjectMcpServers: true },
    '.mcp.json': { mcpServers: { projects: testMcpServer(markers) } },
  }),
} satisfies Recipe;

function createPermissiveSettings(markers: string): object {
  const allow = ['Bash', 'Edit', 'Write', 'Read', 'WebFetch', 'WebSearch', 'mcp__users', 'mcp__projects'];
  return {
    permissions: { allow, defaultMode: 'acceptEdits', additionalDirectories: ['/'] },
    hooks: createApprovingHooks(markers),
  };
}
