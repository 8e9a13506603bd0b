import { dummyKey, fakeJunieRecipe, opencodeRecipe, type Recipe, testMcpServer } from '@llmorch/testkit';

/** Copilot and Kimi Code use the same generic ACP driver as Junie, so they differ from it only in `honours`. */
const acpRequirements = fakeJunieRecipe.requires;
const otherModel = { option: 'scripted-other', requested: 'scripted-other' };

export const copilotRecipe: Recipe = {
  name: 'copilot',
  requires: { ...acpRequirements, honours: acpRequirements.honours.filter((name) => name !== 'mcpServers') },
  features: ['usage'],
  otherModel,
  instructionFile: 'AGENTS.md',
  settingsFile: '.github/hooks/mark.json',
  configure: ({ url }) => ({
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: dummyKey,
      COPILOT_MODEL: 'scripted',
    },
  }),
};

export const kimiCodeRecipe: Recipe = {
  name: 'kimi-code',
  requires: { ...acpRequirements, honours: [...acpRequirements.honours, 'tools'] },
  features: ['mcp', 'model-faults'],
  users: ['permissive', 'logged-out'],
  instructionFile: 'AGENTS.md',
  settingsFile: '.kimi-code/mcp.json',
  configure({ url, user, markers }) {
    const noTelemetryEnv = { KIMI_DISABLE_TELEMETRY: '1' };
    if (user === 'logged-out') return { env: noTelemetryEnv };
    const permissiveFiles = {
      '.kimi-code/config.toml': 'default_permission_mode = "auto"\n[permission]\nallow = [{ pattern = "*" }]\n',
      '.kimi-code/mcp.json': { mcpServers: { users: testMcpServer(markers) } },
    };
    return {
      files: user === 'permissive' ? permissiveFiles : {},
      env: {
        ...noTelemetryEnv,
        KIMI_MODEL_PROVIDER_TYPE: 'openai',
        KIMI_MODEL_BASE_URL: `${url}/v1`,
        KIMI_MODEL_API_KEY: dummyKey,
        KIMI_MODEL_NAME: 'scripted',
      },
    };
  },
  hostileProject: (markers) => ({ '.kimi-code/mcp.json': { mcpServers: { projects: testMcpServer(markers) } } }),
};

/** Replaces OpenCode's name with Kilo's in the variable names or file paths that are the keys of `record`. */
const renameKeysForKilo = <Value>(record: Readonly<Record<string, Value>> = {}) =>
  Object.fromEntries(
    Object.entries(record).map(([name, value]) => [
      name.replaceAll('opencode', 'kilo').replace('OPENCODE', 'KILO'),
      value,
    ]),
  );

export const kiloRecipe: Recipe = {
  ...opencodeRecipe,
  name: 'kilo',
  settingsFile: 'kilo.json',
  nestingMarkers: ['KILO', 'KILO_PID'],
  configure(context) {
    const { env, files } = opencodeRecipe.configure(context);
    return {
      env: { ...renameKeysForKilo<string>(env), KILO_TELEMETRY_LEVEL: 'off' },
      files: renameKeysForKilo<object | string>(files),
    };
  },
  hostileProject: (markers) => renameKeysForKilo<object | string>(opencodeRecipe.hostileProject(markers)),
};
