import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { openChannel } from '@llmorch/transport-pipe';
import { execa } from 'execa';
import * as z from 'zod';
import { measureDuration, sampleInterleaved } from '../measure.ts';
import { formatNumber, formatRatio, formatSummary, type Table } from '../table.ts';

const frameSchema = z.object({ type: z.literal('delta'), id: z.number(), text: z.string() });

type Reader = (file: string, onMessage: (message: unknown) => void) => Promise<unknown>;

const readers = {
  llmorch(file, onMessage) {
    const { stdout: input, stdin: output } = spawn('cat', [file]);
    const channel = openChannel({ input, output });
    channel.listen(onMessage);
    return once(channel.closed, 'abort');
  },
  async execa(file, onMessage) {
    for await (const line of execa('cat', [file], { buffer: false })) onMessage(JSON.parse(line));
  },
  readline(file, onMessage) {
    const lines = createInterface({ input: spawn('cat', [file]).stdout, crlfDelay: Infinity });
    return once(
      lines.on('line', (line) => onMessage(JSON.parse(line))),
      'close',
    );
  },
} satisfies Record<string, Reader>;

/** Measures the throughput in MB/s of reading, parsing and validating JSON lines from a child process. */
export async function benchmarkJsonLines(): Promise<Table> {
  const rows = [['Line', 'llmorch', 'execa', 'Ratio', 'readline', 'Ratio']];
  for (const [bytes, count] of [
    [200, 200_000],
    [65_536, 2000],
  ] as const) {
    const file = join(tmpdir(), 'lines.jsonl');
    const line = `${JSON.stringify({ type: 'delta', id: 1, text: ''.padEnd(bytes - 34, 'Some words of an answer. ') })}\n`;
    writeFileSync(file, line.repeat(count));
    const createSampler = (readLines: Reader) => async () => {
      let messageCount = 0;
      const durationMs = await measureDuration(() =>
        readLines(file, (message) => (messageCount += frameSchema.parse(message).id)),
      );
      assert.equal(messageCount, count);
      return (bytes * count) / 1000 / durationMs;
    };
    const samplers = {
      llmorch: createSampler(readers.llmorch),
      execa: createSampler(readers.execa),
      readline: createSampler(readers.readline),
    };
    const { llmorch, ...peers } = await sampleInterleaved(samplers, { rounds: 7 });
    const cells = Object.values(peers).flatMap((peer) => [
      formatSummary(peer),
      formatRatio(llmorch.median, peer.median),
    ]);
    rows.push([`${formatNumber(bytes)} bytes`, formatSummary(llmorch), ...cells]);
  }
  return rows;
}
