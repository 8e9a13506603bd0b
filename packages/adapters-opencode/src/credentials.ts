import type { Credentials } from '@llmorch/adapter-base';
import { type Environment, findSecrets } from '@llmorch/protocol';
import { getVendor, type OpencodeUserConfig } from './user-config.ts';

const COMMON_VENDORS = 'anthropic openai google openrouter xai groq mistral deepseek'.split(' ');

/** The vendors whose API key variable is not `<VENDOR>_API_KEY`. */
const KEY_VARIABLES = new Map([
  ['google', ['GOOGLE_GENERATIVE_AI_API_KEY', 'GEMINI_API_KEY', 'GOOGLE_API_KEY']],
  ['amazon-bedrock', ['AWS_BEARER_TOKEN_BEDROCK']],
  ['github-copilot', ['GITHUB_TOKEN']],
  ['huggingface', ['HF_TOKEN']],
  ['moonshotai', ['MOONSHOT_API_KEY']],
  ['togetherai', ['TOGETHER_API_KEY']],
  ['fireworks-ai', ['FIREWORKS_API_KEY']],
  ['alibaba', ['DASHSCOPE_API_KEY']],
  ['zai', ['ZHIPU_API_KEY']],
  ['vercel', ['AI_GATEWAY_API_KEY']],
]);
const AWS_VARIABLES = [
  'AWS_ACCESS_KEY_ID',
  'AWS_SECRET_ACCESS_KEY',
  'AWS_SESSION_TOKEN',
  'AWS_WEB_IDENTITY_TOKEN_FILE',
];

const getKeyVariables = (vendor: string) =>
  KEY_VARIABLES.get(vendor) ?? [`${vendor.toUpperCase().replace(/\W/g, '_')}_API_KEY`];

/** The CLI enables every vendor whose API key is set. If `model` is undefined, it may select any of them. */
export function getCredentials(user: OpencodeUserConfig, model = user.settings.model): Credentials {
  const { fork, settings, authenticatedVendors } = user;
  const commonVendors = [...COMMON_VENDORS, fork.name];
  const configuredVendors = Object.keys(settings.provider ?? {});
  const referencedVariables = [
    ...(JSON.stringify(settings).match(/(?<=\{env:)\w+/g) ?? []),
    ...Object.values(settings.provider ?? {}).flatMap(({ env = [] }) => env),
  ];
  const vendor = getVendor(model);
  const cloudVariables = [vendor, ...configuredVendors].includes('amazon-bedrock') ? AWS_VARIABLES : [];
  if (!vendor) {
    const keys = (configuredVendors.length > 0 ? configuredVendors : commonVendors).flatMap(getKeyVariables);
    return {
      keys: keys.filter((key) => !referencedVariables.includes(key)),
      others: [...referencedVariables, ...cloudVariables],
      hasLogin: authenticatedVendors.length > 0,
    };
  }
  const apiKeyReference = JSON.stringify(settings.provider?.[vendor]?.options ?? {}).match(/(?<="apiKey":"\{env:)\w+/);
  // The keys of these vendors are used only by a task that specifies one of their models.
  const otherVendors = [...configuredVendors, ...commonVendors].filter(
    (other) => other !== vendor && !authenticatedVendors.includes(other),
  );
  const others = [...referencedVariables, ...cloudVariables, ...otherVendors.flatMap(getKeyVariables)];
  if (apiKeyReference) return { keys: [...apiKeyReference], others, hasLogin: false };
  return { keys: getKeyVariables(vendor), others, hasLogin: authenticatedVendors.includes(vendor) };
}

/** Returns the secrets that the settings contain, or reference through environment variables. */
export function getConfiguredSecrets({ settings }: OpencodeUserConfig, env: Environment): string[] {
  const expandVariables = (text: string) => text.replace(/\{env:(\w+)\}/g, (_, name) => env[name] ?? '');
  return Object.values(settings.provider ?? {}).flatMap(({ env: names = [], options: { apiKey, headers } = {} }) => {
    const entries = Object.entries({ ...headers, apiKey }).map(([name, value = '']) => [name, expandVariables(value)]);
    return [...findSecrets(Object.fromEntries(entries)), ...names.flatMap((name) => env[name] ?? [])];
  });
}
