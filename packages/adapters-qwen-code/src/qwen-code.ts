import { basicSettings, createProvider } from '@llmorch/adapter-base';
import { connectAcp, forgets } from '@llmorch/adapters-acp';
import type { Provider, ProviderOptions } from '@llmorch/protocol';
import { prepareLaunch } from './launch.ts';
import { createQuirks } from './quirks.ts';
import { readProjectRules } from './rules.ts';
import { getCredentials, readUserConfig } from './user-config.ts';

/** Creates a provider for the Qwen Code CLI. */
export function qwenCode(options: ProviderOptions = {}): Provider {
  return createProvider(
    {
      name: 'qwen-code',
      command: 'qwen',
      install: 'npm install -g @qwen-code/qwen-code',
      // Older versions cannot report the connection status of a session's MCP servers.
      versions: { oldest: '0.23.1', newestTested: '0.35.1', upgrade: 'npm install -g @qwen-code/qwen-code@latest' },
      capabilities: { vision: true, streaming: true, tools: true, resume: true, cost: false, steer: true },
      honours: [...basicSettings, 'effort'],
      confines: 'commands',
      asksAhead: true,
      conversationsPerAgent: 16,
      recycle: { aboveBytes: 1024 ** 3 },
      nestingMarkers: ['QWEN_CODE', 'QWEN_CODE_RELAUNCH_ARGS', 'QWEN_CODE_SESSION_ID'],
      settingsNames: ['.qwen'],
      instructionFiles: ['QWEN.md', 'AGENTS.md'],
      servesTools: 'per-conversation',
      credentials: (env) => getCredentials(readUserConfig(env), env, options.model),
      key: (settings) => ({
        model: settings.model,
        systemPrompt: settings.systemPrompt,
        // A trusted project's environment variables apply to the whole process.
        project: settings.trustProject && settings.cwd,
        rules: readProjectRules(settings.cwd),
        savesTranscripts: !forgets(settings),
      }),
      launch: prepareLaunch,
      connect: (context) => connectAcp(context, createQuirks(context)),
    },
    options,
  );
}
