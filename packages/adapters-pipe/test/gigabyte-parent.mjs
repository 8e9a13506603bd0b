import { statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createOrchestrator } from '@llmorch/orchestrator';
import { pipe } from '../dist/index.js';

const args = [fileURLToPath(new URL('served-agent.mjs', import.meta.url))];
const provider = pipe({ command: 'node', args, allowedBinaries: ['node'], artifactsDir: process.argv[2] });
const agents = createOrchestrator({ providers: [provider] });
const { artifacts } = await agents.run('gigabyte');
await agents.close();
console.log(JSON.stringify({ size: statSync(artifacts[0].path).size, peak: process.resourceUsage().maxRSS * 1024 }));
