// A pipe agent that writes its key and escape sequences to every output channel. The prompt selects the outcome.
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const key = process.env.SERVICE_TOKEN;
const ESCAPES = '\x1b]0;title\x07\x1b]52;c;eA==\x07\x1b[8m\x9b2J\u202e';

for await (const line of createInterface(process.stdin)) {
  const { type, content: outcome, metadata, request_id } = JSON.parse(line);
  if (type !== 'prompt') continue;
  const sendMessage = (message) => console.log(JSON.stringify({ request_id, ...message }));
  console.log(`noise ${key} ${ESCAPES}`);
  sendMessage({ type: 'novel', [key]: { key } });
  sendMessage({
    type: 'permission',
    metadata: { tool_id: 't', name: ESCAPES, kind: 'command', command: `login ${key}` },
  });
  for (const content of [`Key: ${key.slice(0, 8)}`, `${key.slice(8)} ${ESCAPES}`]) {
    sendMessage({ type: 'response', content, metadata: { done: 'false', output_tokens: '1' } });
  }
  if (metadata.permissions !== 'read') writeFileSync('saved.txt', key);

  if (outcome === 'error')
    sendMessage({ type: 'error', error: `Rejected ${key} ${ESCAPES}`, metadata: { code: 'refused' } });
  else if (outcome === 'garble') sendMessage({ type: 'permission', metadata: { paths: key } });
  else if (outcome === 'crash') {
    // Insert ANSI colour codes inside the key, as `grep --color` does.
    process.stderr.write(`Bad key \x1b[31m${key.slice(0, 8)}\x1b[0m${key.slice(8)}\n`, () => process.exit(1));
  } else sendMessage({ type: 'response' });
}
