import { join } from 'node:path';
import { claudeCodeRecipe } from '../recipes/claude-code.ts';
import { codexRecipe, OFFLINE_CONFIG } from '../recipes/codex.ts';
import { geminiRecipe, offlineSettings } from '../recipes/gemini.ts';
import { opencodeRecipe } from '../recipes/opencode.ts';
import { type CliSetup, type Configuration, type Recipe, setUpCli } from '../recipes/recipe.ts';
import { ACCOUNT, type Tokens } from './tokens.ts';
import type { Vendor } from './vendor.ts';

interface LoginDefinition {
  readonly recipe: Recipe;
  /** The path of the CLI's credentials file, relative to HOME. */
  readonly file: string;
  formatCredentials(tokens: Tokens): object;
  /** Converts the recipe's `logged-out` configuration to that of a subscription user. */
  adjustConfiguration(loggedOut: Configuration): Configuration;
}

const GEMINI_SETTINGS = { ...offlineSettings, security: { auth: { selectedType: 'oauth-personal' } } };
const CODEX_CONFIG = `${OFFLINE_CONFIG}features.enable_request_compression = false\n`;

const LOGINS = {
  'claude-code': {
    recipe: claudeCodeRecipe,
    file: '.claude/.credentials.json',
    formatCredentials: ({ access: accessToken, refresh: refreshToken, expiresAt }) => {
      const plan = { scopes: ['user:inference', 'user:profile'], subscriptionType: 'max' };
      return { claudeAiOauth: { accessToken, refreshToken, expiresAt, ...plan } };
    },
    adjustConfiguration: ({ env: { ANTHROPIC_BASE_URL: _, ...env } = {}, ...rest }) => ({ ...rest, env }),
  },
  codex: {
    recipe: codexRecipe,
    file: '.codex/auth.json',
    formatCredentials: ({ access, refresh, expiresAt }) => ({
      auth_mode: 'chatgpt',
      tokens: { id_token: access, access_token: access, refresh_token: refresh, account_id: ACCOUNT },
      last_refresh: new Date(Math.min(expiresAt, Date.now())).toISOString(),
    }),
    adjustConfiguration: (loggedOut) => ({ ...loggedOut, files: { '.codex/config.toml': CODEX_CONFIG } }),
  },
  gemini: {
    recipe: geminiRecipe,
    file: '.gemini/oauth_creds.json',
    formatCredentials: ({ access, refresh, expiresAt }) => ({
      access_token: access,
      refresh_token: refresh,
      token_type: 'Bearer',
      expiry_date: expiresAt,
    }),
    adjustConfiguration: (loggedOut) => ({ ...loggedOut, files: { '.gemini/settings.json': GEMINI_SETTINGS } }),
  },
  opencode: {
    recipe: opencodeRecipe,
    file: '.local/share/opencode/auth.json',
    formatCredentials: ({ access, refresh, expiresAt }) => ({
      openai: { type: 'oauth', access, refresh, expires: expiresAt, accountId: ACCOUNT },
    }),
    // The ChatGPT login is one of the default plugins.
    adjustConfiguration: ({ env: { OPENCODE_DISABLE_DEFAULT_PLUGINS: _, ...env } = {}, ...rest }) => ({
      ...rest,
      env,
      options: { model: 'openai/gpt-5.5' },
    }),
  },
} satisfies Record<string, LoginDefinition>;

/** Creates a temporary HOME with the current tokens of `vendor` in `loginFile`, and no API key. */
export function setUpLogin(cli: keyof typeof LOGINS, vendor: Vendor): CliSetup & { readonly loginFile: string } {
  const { recipe, file, formatCredentials, adjustConfiguration }: LoginDefinition = LOGINS[cli];
  const configureLogin: Recipe['configure'] = (context) => {
    const { state, env, ...rest } = adjustConfiguration(recipe.configure(context));
    return { ...rest, env: { ...env, ...vendor.env }, state: { ...state, [file]: formatCredentials(vendor.tokens) } };
  };
  const setup = setUpCli({ name: cli, configure: configureLogin }, vendor, 'logged-out');
  return { ...setup, loginFile: join(setup.home, file) };
}
