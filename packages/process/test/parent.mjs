// Spawns one child, then either waits to be killed (argument "killed") or exits without stopping the child.
import { once } from 'node:events';
import { createTempDirectory, spawnOwned } from '../dist/index.js';

const directory = createTempDirectory().path;
const args = [`${import.meta.dirname}/process-tree.mjs`];
const child = await spawnOwned({ file: process.execPath, args, cwd: directory, env: { PATH: process.env.PATH } });
const pids = JSON.parse((await once(child.stdout, 'data'))[0]);
console.log(JSON.stringify({ pids, directory }));
child.setKeepAlive(process.argv[2] === 'killed');
