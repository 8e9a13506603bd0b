import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { trackTree } from '../src/process-tree.ts';
import { createPsTable } from '../src/table/ps.ts';

// macOS format: the day is padded, the environment follows the arguments, and a zombie has no command.
const PS_OUTPUT = `
Ss       1     0     1  12000 Mon Jan  4 08:00:00 2027     /sbin/launchd
Ss     500   400   500  90000 Mon Jan  4 09:00:00 2027     /opt/homebrew/bin/node agent.js --mode=acp HOME=/Users/me OWNER=mark1234
S      501   500   500   2000 Mon Jan  4 09:00:01 2027     /bin/sleep 100
Z      502   500   500      0 Mon Jan  4 09:00:01 2027     <defunct>
Ss     503     1   503   1000 Thu Jan 14 09:00:02 2027     daemon PATH=/bin OWNER=mark1234
S      504     1   500   1000 Mon Jan  4 09:00:02 2027     orphan
S+     600   400   600  90000 Mon Jan  4 09:00:03 2027     /opt/homebrew/bin/node agent.js OWNER=other
`;
const started = Date.UTC(2027, 0, 4, 9);

function createPsStub(body = `cat <<'EOF'${PS_OUTPUT}EOF`) {
  const ps = join(mkdtempSync(join(tmpdir(), 'ps')), 'ps');
  writeFileSync(ps, `#!/bin/sh\nPATH=/usr/bin:/bin\necho "$TZ $*" >> "$0.calls"\n${body}\n`, { mode: 0o755 });
  return { table: createPsTable(ps), readCalls: () => readFileSync(`${ps}.calls`, 'utf8').trim().split('\n') };
}

describe('the macOS process table', () => {
  it('finds a tree by parent pid, process group and marker, with one ps call for concurrent callers', async () => {
    const { table, readCalls } = createPsStub();
    const trees = Array.from({ length: 16 }, () =>
      trackTree([{ pid: 500, started }], 'OWNER=mark1234', started, table),
    );
    const [members = []] = await Promise.all(trees.map((tree) => tree.listMembers()));
    expect(members.map(({ pid }) => pid)).toEqual([500, 501, 503, 504]);
    expect(members[0]).toMatchObject({ started, residentBytes: 90_000 * 1024 });
    expect(members[0]?.readArgv()).toEqual(['/opt/homebrew/bin/node', 'agent.js', '--mode=acp']);
    expect(readCalls()).toEqual(['UTC -axEww -o stat= -o pid= -o ppid= -o pgid= -o rss= -o lstart= -o command=']);
  });

  it('does not block the event loop while ps runs', async () => {
    const events: string[] = [];
    setImmediate(() => events.push('turn'));
    await createPsStub().table.list(0);
    expect(events).toEqual(['turn']);
  });

  it('rejects instead of returning an empty list if ps fails', async () => {
    await expect(createPsStub('exit 1').table.list(0)).rejects.toThrow();
  });
});
