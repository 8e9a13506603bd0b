import {
  type CliSetup,
  type Configuration,
  claudeCodeRecipe,
  dummyKey,
  type ModelServer,
  opencodeRecipe,
  type Recipe,
  setUpCli,
} from '@llmorch/testkit';

const AWS_ENV = { AWS_REGION: 'us-east-1', AWS_EC2_METADATA_DISABLED: 'true', AWS_BEARER_TOKEN_BEDROCK: dummyKey };

function createOpencodeSetup(id: string, model: string, path: string, env = {}) {
  return (server: ModelServer) => {
    const provider = { [id]: { options: { baseURL: server.url + path, apiKey: dummyKey }, models: { [model]: {} } } };
    const settings = { autoupdate: false, share: 'disabled', model: `${id}/${model}`, provider };
    return setUpWithOverrides(opencodeRecipe, server, { env, files: { '.config/opencode/opencode.json': settings } });
  };
}

function setUpWithOverrides(recipe: Recipe, server: ModelServer, { env, files }: Configuration): CliSetup {
  const configure: Recipe['configure'] = (context) => {
    const defaults = recipe.configure(context);
    return { ...defaults, env: { ...defaults.env, ...env }, files: { ...defaults.files, ...files } };
  };
  return setUpCli({ ...recipe, configure }, server, 'logged-out');
}

/** Setups for model services other than the recipe's default, keyed by the route names in `serviceErrors`. */
export const setupByRoute: Readonly<Record<string, (server: ModelServer) => CliSetup>> = {
  'claude-code:bedrock': (server) =>
    setUpWithOverrides(claudeCodeRecipe, server, {
      env: { ...AWS_ENV, CLAUDE_CODE_USE_BEDROCK: '1', ANTHROPIC_BEDROCK_BASE_URL: server.url },
    }),
  'opencode:anthropic': createOpencodeSetup('anthropic', 'claude-sonnet-4-6', '/v1'),
  'opencode:google': createOpencodeSetup('google', 'gemini-2.5-flash', '/v1beta'),
  'opencode:bedrock': createOpencodeSetup('amazon-bedrock', 'us.anthropic.claude-sonnet-4-6', '', AWS_ENV),
};
