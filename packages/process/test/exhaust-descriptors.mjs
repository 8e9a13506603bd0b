// Repeatedly opens every available file descriptor, then stops its child process.
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { spawnOwned } from '../dist/index.js';

const options = {
  file: process.execPath,
  args: [`${import.meta.dirname}/process-tree.mjs`],
  cwd: '/',
  env: { PATH: process.env.PATH },
};
const child = await spawnOwned(options);
const pids = JSON.parse((await once(child.stdout, 'data'))[0]);
const descriptors = [];
function exhaustDescriptors() {
  try {
    for (;;) descriptors.push(openSync('/dev/null'));
  } catch {}
}
process.stdout.write('start: ');
exhaustDescriptors();
const timer = setInterval(exhaustDescriptors, 1);
console.log(await spawnOwned(options).catch((error) => error.code));
await child.stop(100);
clearInterval(timer);
for (const descriptor of descriptors) closeSync(descriptor);

function isAlive(pid) {
  try {
    return !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z');
  } catch {
    return false;
  }
}
console.log(`alive: ${pids.filter(isAlive).length}`);
