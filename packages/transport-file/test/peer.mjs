// One of several processes that share a mailbox. Prints a line for each completed operation.
import { writeSync } from 'node:fs';
import { openMailbox } from '../dist/index.js';

const [role, directory, name] = process.argv.slice(2);
const { inbox, shared } = await openMailbox(directory);
const printLine = (line) => writeSync(1, `${line}\n`);

if (role === 'write') {
  for (let count = 0; count < 100; count++) {
    const id = `${name}-${count}`;
    printLine(await inbox.send({ id, type: 'result', content: id.repeat(4000) }));
  }
  process.stdin.resume();
}
if (role === 'drain') {
  for (let claim = await inbox.tryClaim(); claim; claim = await inbox.tryClaim()) {
    const { id, content } = claim.message;
    await claim.ack();
    printLine(content === id.repeat(4000) ? id : `torn ${id}`);
  }
}
if (role === 'hold') {
  const { message } = await inbox.claim();
  await shared.write(
    'half.txt',
    (async function* () {
      yield 'half';
      printLine(message.id);
      yield* process.stdin;
    })(),
  );
}
