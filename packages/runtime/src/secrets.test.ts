import { expect, it } from 'vitest';
import { findMcpSecrets } from './secrets.ts';

const secret = 'dummy-0123456789';

it.each([
  [['--token', secret]],
  [[`--api-key=${secret}`]],
  [['run', '-e', `GITHUB_TOKEN=${secret}`]],
  [['--header', `Authorization: Bearer ${secret}`]],
  [['--header', `X-Api-Key:${secret}`]],
  [[`https://mcp.example/sse?user=me&access_token=${secret}`]],
])("finds the secret in an MCP server's arguments %j", (args) => {
  expect(findMcpSecrets({ command: 'server', args })).toContain(secret);
});

it("finds a key in the query of an MCP server's URL", () => {
  expect(findMcpSecrets({ url: `https://mcp.example/mcp?api_key=${secret}&v=2` })).toContain(secret);
});

it('does not treat an ordinary argument as a secret', () => {
  const args = [
    '-y',
    '@scope/a-server-package',
    '--token-file',
    '/etc/server/token.txt',
    '--no-token',
    '--a-long-switch',
    'https://example.com/?page=a-long-page-name',
  ];
  expect(findMcpSecrets({ command: 'server', args })).toEqual([]);
});
