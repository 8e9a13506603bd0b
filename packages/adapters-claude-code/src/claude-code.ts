import { type Adapter, basicSettings, createProvider } from '@llmorch/adapter-base';
import type { Provider, ProviderOptions } from '@llmorch/protocol';
import { findCredentials } from './credentials.ts';
import { connectClaudeCode } from './driver.ts';
import { CLAUDE_INSTRUCTION_FILES } from './instructions.ts';
import { getProcessSettings, prepareLaunch, requiresDedicatedProcess } from './launch.ts';
import { message } from './messages.ts';

const adapter: Adapter = {
  name: 'claude-code',
  command: 'claude',
  install: 'npm install -g @anthropic-ai/claude-code',
  // Earlier versions report neither which prompt a result belongs to, nor that `/clear` has run.
  versions: { oldest: '2.1.282', newestTested: '2.1.361', upgrade: 'npm install -g @anthropic-ai/claude-code@latest' },
  capabilities: { vision: true, streaming: true, tools: true, resume: true, steer: true, cost: true },
  honours: [...basicSettings, 'effort'],
  confines: 'commands',
  // Each change of directory validates and rewrites a list of all previous directories.
  recycle: { afterTasks: 200 },
  // After stdin closes the CLI would finish its turn, whereas SIGTERM terminates it and its tools.
  exitGraceMs: 0,
  nestingMarkers: [
    'CLAUDECODE',
    'CLAUDE_PID',
    'CLAUDE_EFFORT',
    'CLAUDE_PROJECT_DIR',
    'CLAUDE_CODE_ENTRYPOINT',
    'CLAUDE_CODE_SESSION_ID',
    'CLAUDE_CODE_CHILD_SESSION',
    'CLAUDE_CODE_MESSAGING_SOCKET',
    'CLAUDE_CODE_SSE_PORT',
    'CLAUDE_CODE_TASK_LIST_ID',
  ],
  settingsNames: ['.claude', '.claude.json'],
  instructionFiles: [...CLAUDE_INSTRUCTION_FILES, 'AGENTS.md'],
  servesTools: 'per-conversation',
  credentials: findCredentials,
  // The CLI trims whitespace from paths, so it would run in a different directory than `cwd`.
  objection: ({ cwd }, provider) => (/\s$/.test(cwd) ? message('agent.blankEndsFolder', { provider, cwd }) : undefined),
  key: getProcessSettings,
  spends: requiresDedicatedProcess,
  launch: prepareLaunch,
  connect: connectClaudeCode,
};

/** Creates a Claude Code provider. Each agent is one `claude` process that runs tasks sequentially. */
export function claudeCode(options?: ProviderOptions): Provider {
  return createProvider(adapter, options);
}
