// Announces no abilities. Runs a JSON array prompt as a script, and echoes the whole message for any other prompt.
import { symlinkSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

for await (const line of createInterface(process.stdin)) {
  const { type, content, request_id } = JSON.parse(line);
  if (type !== 'prompt') continue;
  for (const step of content.startsWith('[') ? JSON.parse(content) : [{ type: 'response', content: line }]) {
    const path = `${process.env.LLMORCH_MAILBOX}/${step.file}`;
    if (step.link) symlinkSync(step.link, path);
    else if (step.file) writeFileSync(path, JSON.stringify(step.json));
    else if ('exit' in step) process.exit(step.exit);
    else console.log(JSON.stringify({ request_id, ...step }));
  }
}
