// Ignores SIGTERM. Exits when the directory in argv[2] is deleted, so a failed teardown leaves no orphan process.
import { existsSync } from 'node:fs';

process.on('SIGTERM', () => {});
setInterval(() => existsSync(process.argv[2]) || process.exit(), 100);
console.log('ready');
