// Spawns descendants that are detached, orphaned or ignore SIGTERM, and prints all pids once they are ready.
import { spawn } from 'node:child_process';
import { once } from 'node:events';

const ignoreSigtermScript = `process.on('SIGTERM', () => {}); setInterval(() => {}, 1e6); console.log(process.pid)`;
const readPid = async (child) => Number((await once(child.stdout, 'data'))[0]);

const pids = await Promise.all([
  readPid(spawn(process.execPath, ['-e', ignoreSigtermScript], { detached: true })),
  readPid(spawn(process.execPath, ['-e', ignoreSigtermScript], { detached: true, env: {} })),
  readPid(spawn('/bin/sh', ['-c', 'sleep 1000 & echo $!'], { detached: true })),
  readPid(spawn('/bin/sh', ['-c', '/bin/sleep 1000 & echo $!'], { env: {} })),
]);
console.log(JSON.stringify([process.pid, ...pids]));
process.stdin.on('end', () => process.exit()).resume();
