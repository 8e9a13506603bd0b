// Claims an inbox message. Mode "echo" replies with the same content and attachments; "hold" retains the claim.
import { openMailbox } from '@llmorch/transport-file';

const [directory, mode] = process.argv.slice(2);
const mailbox = await openMailbox(directory);
const claim = await mailbox.inbox.claim();
if (mode === 'echo') {
  const { content, attachments } = claim.message;
  await mailbox.outbox.send({ type: 'result', content, attachments });
  await claim.ack();
}
console.log('claimed');
process.stdin.resume();
