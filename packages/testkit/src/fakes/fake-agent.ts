#!/usr/bin/env node
// Entry point of every fake agent. Ignores the adapter's arguments, and reads its settings from HOME.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { type FakeSettings, SETTINGS_FILE, type WireName } from './acts.ts';
import { recordProcess, runProcessAction } from './process-acts.ts';
import { runTurn, type WireProtocol } from './run-turn.ts';
import { readMessages } from './stdio.ts';
import { serveAcp } from './wires/acp.ts';
import { serveClaudeCode } from './wires/claude-code.ts';
import { serveCodex } from './wires/codex.ts';
import { servePipe } from './wires/pipe.ts';

const PROTOCOLS: Record<WireName, WireProtocol> = {
  'claude-code': serveClaudeCode,
  codex: serveCodex,
  acp: serveAcp,
  pipe: servePipe,
};
const LAUNCHED_FLAG = '--launched';

const settings: FakeSettings = JSON.parse(readFileSync(join(homedir(), SETTINGS_FILE), 'utf8'));

if (process.argv[2] === '--version') {
  process.stdout.write('0.0.0-fake\n');
} else if (settings.launcher && !process.argv.includes(LAUNCHED_FLAG)) {
  recordProcess('launcher', process.pid);
  spawnSync(process.execPath, [...process.argv.slice(1), LAUNCHED_FLAG], { stdio: 'inherit' });
} else {
  recordProcess('agent', process.pid);
  for (const act of settings.atStart ?? []) await runProcessAction(act);
  readMessages(PROTOCOLS[settings.wire]((prompt, encoder) => runTurn(prompt, encoder, settings.everyTurn)));
}
