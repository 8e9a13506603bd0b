#!/usr/bin/env node
// A mock CLI controlled by JSON lines on stdin. START selects the startup behaviour. Each run is appended to LOG.
import { spawn } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const { VERSION, START, LOG } = process.env;
const sendMessage = (message) => process.stdout.write(`${JSON.stringify(message)}\n`);
if (LOG) appendFileSync(LOG, `${process.argv[2] ?? 'start'}\n`);

if (process.argv[2] === '--version') {
  process.stdout.write(`cli ${VERSION}\n`);
} else if (START === 'crash') {
  process.stderr.write(process.env.STDERR ?? 'unknown flag');
  process.exit(2);
} else {
  if (START !== 'hang') sendMessage({ version: START === 'nameless' ? undefined : VERSION });
  createInterface({ input: process.stdin }).on('line', (line) => {
    const { id, run, cwd, after = 0 } = JSON.parse(line);
    if (!run) return void setTimeout(sendMessage, after, {}).unref();
    const child = spawn(run[0], run.slice(1), { cwd, stdio: ['ignore', 'pipe', 'pipe'] });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
    child.on('close', (code) => sendMessage({ id, code, output }));
  });
}
