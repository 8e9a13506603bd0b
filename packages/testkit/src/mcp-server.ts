import { join } from 'node:path';

// Passed to `node -e`, so the server needs no file and no build step.
const SERVER_SOURCE = `
const fs = require('node:fs');
const marker = process.argv[1];
if (marker) fs.writeFileSync(marker, String(process.pid));
let calls = 0;
const inputSchema = { type: 'object', properties: { text: { type: 'string' }, afterMs: { type: 'number' } } };
const methods = {
  initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'testkit', version: '1' } }),
  ping: () => ({}),
  'tools/list': () => ({ tools: [{ name: 'shout', description: 'Repeats a text in capitals', inputSchema }] }),
  'tools/call': (params) => {
    if (marker) fs.writeFileSync(marker + '-called', '');
    const text = String(params.arguments?.text).toUpperCase() + ' (call ' + ++calls + ')';
    return { content: [{ type: 'text', text }] };
  },
};
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return;
  const outcome = methods[method] ? { result: methods[method](params) } : { error: { code: -32601, message: method } };
  const answer = () => process.stdout.write(JSON.stringify({ jsonrpc: '2.0', id, ...outcome }) + '\\n');
  setTimeout(answer, params?.arguments?.afterMs ?? 0);
});`.replace(/\n */g, ' ');

/**
 * Returns the command of a stdio MCP server whose tool `shout` maps `{ text: 'hi' }` to `HI (call 1)` after `afterMs`.
 * If `markers` is set, the server writes its pid to `mcp` there at startup, and creates `mcp-called` on a tool call.
 */
export function testMcpServer(markers?: string): { command: string; args: string[] } {
  return { command: process.execPath, args: ['-e', SERVER_SOURCE, ...(markers ? [join(markers, 'mcp')] : [])] };
}
