import { opencodeRecipe, script, setUpCli, startModelServer, testMcpServer } from '@llmorch/testkit';
import { expect, it } from 'vitest';
import { createTestContext } from './test-context.ts';

const server = await startModelServer();
const { agents, runTask } = createTestContext(server, setUpCli(opencodeRecipe, server));

it('starts several processes concurrently on first use without a crash', async () => {
  const events: string[] = [];
  agents.subscribe(({ type }) => events.push(type));
  const runTaskWithMcpServer = () => runTask(script('Hello.'), { mcpServers: { own: testMcpServer() } });
  await Promise.all([runTaskWithMcpServer(), runTaskWithMcpServer(), runTaskWithMcpServer()]);
  expect(events.filter((type) => type === 'attempt_started')).toHaveLength(3);
});
