// Makes an agent start a daemon, prints the pids of both, and runs until it is killed.
import { fileURLToPath } from 'node:url';
import { pipe } from '@llmorch/adapters-pipe';
import { createOrchestrator } from '@llmorch/orchestrator';

const args = [fileURLToPath(new URL('agent.js', import.meta.url))];
const orchestrator = createOrchestrator({ providers: [pipe({ command: 'node', args, allowedBinaries: ['node'] })] });
const lease = await orchestrator.acquire({ cwd: process.argv[2], permissions: 'full' });
console.log((await lease.send('daemon')).text);
process.stdin.resume();
