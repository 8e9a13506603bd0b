// The CLI supports these settings only per process, and one process runs many tasks.
import { join } from 'node:path';
import type { GeminiConfig } from './core.ts';
import type { SessionPlan } from './session-channel.ts';

const THINKING_TOKENS = { low: 1024, medium: 8192, high: 24_576 };

/** Applies `plan` to `config`. Call before the session is initialised. */
export function configureSession(config: GeminiConfig, plan: SessionPlan, tempDirectory: string): void {
  config.env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !plan.hiddenVariables.includes(name)));
  // This path is in the system prompt, so it must be constant for prompt caching. Its contents are never read.
  config.storage.getProjectMemoryDir = () => join(tempDirectory, 'memory');
  config.getSystemInstructionMemory = () => [config.getGlobalMemory(), plan.instructions].filter(Boolean).join('\n\n');
  for (const server of Object.values(config.getMcpServers() ?? {})) server.timeout = plan.mcpTimeoutMs;

  if (!plan.effort) return;
  const thinkingConfigs = {
    'chat-base-2.5': { thinkingBudget: THINKING_TOKENS[plan.effort] },
    'chat-base-3': { thinkingLevel: plan.effort.toUpperCase() },
  };
  for (const [model, thinkingConfig] of Object.entries(thinkingConfigs)) {
    const modelConfig = { generateContentConfig: { thinkingConfig } };
    config.modelConfigService.registerRuntimeModelOverride({ match: { model }, modelConfig });
  }
}

/** Declares only `tools` and MCP tools. Other tools stay callable, so that the model receives a deny reason. */
export function restrictDeclaredTools(config: GeminiConfig, tools: readonly string[]): void {
  const registry = config.getToolRegistry();
  const getDeclarations = registry.getFunctionDeclarations.bind(registry);
  registry.getFunctionDeclarations = (model) =>
    getDeclarations(model).filter(({ name }) => tools.includes(name) || name.startsWith('mcp_'));
}

export function getFailedServers(config: GeminiConfig): [name: string, error: string][] {
  const manager = config.getMcpClientManager();
  return Object.keys(config.getMcpServers() ?? {})
    .filter((name) => manager.getClient(name)?.getStatus() !== 'connected')
    .map((name) => [name, manager.getLastError(name) ?? 'not connected']);
}
