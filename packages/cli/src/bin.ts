#!/usr/bin/env node
import module from 'node:module';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

// npm only warns of this, and an older Node would fail further on with a syntax error.
if (Number.parseInt(process.versions.node, 10) < 26) {
  process.stderr.write(`llmorch: Node 26 or later is needed, and this is Node ${process.versions.node}.\n`);
  process.exit(2);
}

// Node's default is the shared temporary folder, where another user could plant code.
const base = [process.env.XDG_CACHE_HOME, join(homedir(), '.cache')].find((path) => path && isAbsolute(path));
if (base) module.enableCompileCache(join(base, 'llmorch'));

// The build makes that file.
const { main }: typeof import('./main.ts') = module.createRequire(import.meta.url)('./main.cjs');
process.exitCode = await main(process.argv.slice(2));
