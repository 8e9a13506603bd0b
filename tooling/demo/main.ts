import { createTempDirectory } from '@llmorch/process';
import { usePinnedAgents } from '../real-clis.ts';
import { runBatchDemo } from './batch.ts';
import { runTasksDemo } from './tasks.ts';

usePinnedAgents();
console.log(`
llmorch demo. The agent CLIs are real, but the model is a script on this machine:
no key is needed, nothing is spent, and your own logins are not touched.
`);

// All temporary files go in this directory, which is also removed on SIGINT.
const tempDirectory = createTempDirectory();
process.env.TMPDIR = tempDirectory.path;
try {
  await runTasksDemo(tempDirectory.path);
  await runBatchDemo(tempDirectory.path);
  console.log('\nNext, with your own agents: npm start -- doctor, then npm start -- run "Explain this repository"');
} finally {
  await tempDirectory.remove();
}
