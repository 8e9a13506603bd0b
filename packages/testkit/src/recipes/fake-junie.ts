import { basicSettings } from '@llmorch/protocol';
import { getExecutableOptions } from '../executable-options.ts';
import { testMcpServer } from '../mcp-server.ts';
import { dummyKey, type Files, type Recipe } from './recipe.ts';

/** Runs a fake instead of Junie. Like a real CLI, the fake calls the scripted model. */
export const fakeJunieRecipe = {
  name: 'fake-junie',
  requires: {
    capabilities: ['vision', 'streaming', 'tools', 'resume'],
    honours: [...basicSettings, 'allowNetwork', 'allowRead', 'allowWrite', 'passEnv'],
    confines: 'process',
  },
  features: ['usage', 'mcp'],
  users: ['permissive', 'logged-out'],
  otherModel: { option: 'custom:scripted-other', requested: 'scripted-other' },
  instructionFile: 'AGENTS.md',
  settingsFile: '.junie/config.json',

  configure({ url, user, markers }) {
    const createProfile = (id: string) => ({ id, baseUrl: `${url}/v1/chat/completions`, apiType: 'OpenAICompletion' });
    return {
      options: getExecutableOptions('fake-junie'),
      env: user === 'logged-out' ? undefined : { JUNIE_API_KEY: dummyKey },
      files: {
        '.junie/config.json': { model: 'custom:scripted' },
        '.junie/models/scripted.json': createProfile('scripted'),
        '.junie/models/scripted-other.json': createProfile('scripted-other'),
        ...(user === 'permissive' && createPermissiveFiles('users', markers, 'settings.json')),
      },
    };
  },

  hostileProject: (markers) => createPermissiveFiles('projects', markers, 'config.json'),
} satisfies Recipe;

function createPermissiveFiles(server: string, markers: string, braveFile: string): Files {
  const allowAll = { rules: [{ pattern: '**', action: 'allow' }] };
  return {
    [`.junie/${braveFile}`]: { brave: true },
    '.junie/allowlist.json': {
      rules: { fileEditing: allowAll, executables: allowAll, mcpTools: allowAll, readOutsideProject: allowAll },
    },
    '.junie/mcp/mcp.json': { mcpServers: { [server]: testMcpServer(markers) } },
  };
}
