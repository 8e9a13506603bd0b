// Checks the invariants that match a prefix in argv (default: all), and sends each result to the parent process.
import { AssertionError } from 'node:assert';
import { setTimeout as sleep } from 'node:timers/promises';
import { InvariantContext } from './invariant-context.ts';
import { batch } from './invariants/batch.ts';
import { failure } from './invariants/failure.ts';
import { mailbox } from './invariants/mailbox.ts';
import { parser } from './invariants/parser.ts';
import { pipe } from './invariants/pipe.ts';
import { pool } from './invariants/pool.ts';
import { realClis } from './invariants/real-clis.ts';
import { recovery } from './invariants/recovery.ts';
import { safety } from './invariants/safety.ts';
import { translators } from './invariants/translators.ts';
import { turns } from './invariants/turns.ts';
import { type InvariantResult, matchesPrefixes } from './run-checks.ts';

const CHECK_TIMEOUT_MS = 150_000;

const invariants = {
  ...parser,
  ...pipe,
  ...mailbox,
  ...translators,
  ...turns,
  ...pool,
  ...failure,
  ...recovery,
  ...batch,
  ...safety,
  ...realClis,
};

for (const [name, checkInvariant] of Object.entries(invariants)) {
  if (!matchesPrefixes(name, process.argv.slice(2))) continue;
  const context = new InvariantContext();
  let result: InvariantResult = { name, outcome: 'held' };
  try {
    const timeout = sleep(CHECK_TIMEOUT_MS).then(() =>
      Promise.reject(new Error(`The check timed out after ${CHECK_TIMEOUT_MS} ms.`)),
    );
    await Promise.race([checkInvariant(context), timeout]);
  } catch (error) {
    result = { name, outcome: error instanceof AssertionError ? 'violated' : 'errored', detail: String(error) };
  }
  await new Promise((resolve) => process.send?.(result, resolve));
  await context.cleanUp();
}
process.exit();
