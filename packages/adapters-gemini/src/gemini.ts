import { basicSettings, createProvider } from '@llmorch/adapter-base';
import type { Provider, ProviderOptions } from '@llmorch/protocol';
import { getCredentials } from './account.ts';
import { connectGemini } from './connect.ts';
import { prepareLaunch } from './launch.ts';
import { readProjectRules } from './rules.ts';

/** Creates a provider for Gemini CLI. */
export function gemini(options: ProviderOptions = {}): Provider {
  return createProvider(
    {
      name: 'gemini',
      command: 'gemini',
      install: 'npm install -g @google/gemini-cli',
      // Older versions do not report failed model calls, and cannot load an empty session.
      versions: { oldest: '0.72.0', newestTested: '0.72.0', upgrade: 'npm install -g @google/gemini-cli@latest' },
      capabilities: { vision: true, streaming: true, tools: true, resume: true, cost: false, contextSize: 1_048_576 },
      honours: [...basicSettings, 'effort'],
      confines: 'commands',
      conversationsPerAgent: 16,
      // The CLI never frees the memory of a session.
      recycle: { afterTasks: 100, aboveBytes: 2 ** 30 },
      nestingMarkers: ['GEMINI_CLI', 'GEMINI_CLI_IN_SHELL', 'GEMINI_CLI_NESTED_SESSION'],
      settingsNames: ['.gemini'],
      instructionFiles: ['GEMINI.md'],
      servesTools: 'per-conversation',
      credentials: getCredentials,
      key: ({ cwd }) => readProjectRules(cwd),
      // The CLI never stops an MCP server, and reads project settings only at startup.
      spends: ({ trustProject, mcpServers }) => trustProject || Object.keys(mcpServers).length > 0,
      launch: prepareLaunch,
      connect: connectGemini,
    },
    options,
  );
}
