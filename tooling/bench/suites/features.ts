import assert from 'node:assert/strict';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { codex } from '@llmorch/adapters-codex';
import { createOrchestrator } from '@llmorch/orchestrator';
import { extractJson, parseResponse } from '@llmorch/parser';
import { createMasker, MASK } from '@llmorch/protocol';
import { acts, setUpFake, writeFiles } from '@llmorch/testkit';
import { openMailbox } from '@llmorch/transport-file';
import { execa } from 'execa';
import { llmorchBin } from '../contenders/llmorch.ts';
import { measureDuration } from '../measure.ts';
import type { ScalingCase } from './scaling.ts';

const SECRET = 'a-secret-of-some-length';
const schema = {
  type: 'array',
  items: { type: 'object', properties: { line: { type: 'integer' } }, required: ['line'] },
};

const createFindings = (count: number) =>
  Array.from({ length: count }, (_, line) => ({ line, note: 'Unused "import".' }));
const createFindingsPrompt = (count: number) =>
  acts(`Here they are:\n\`\`\`json\n${JSON.stringify(createFindings(count))}\n\`\`\``);

export const featureCases: ScalingCase[] = [
  {
    label: '`extractJson`, after N kB of prose with stray brackets',
    size: 100,
    measureAtSize(size) {
      const text = `${''.padEnd(size * 1000, 'See rows[0] and { this } or [that]. ')} {"ok":true}`;
      return measureDuration(() => assert.deepEqual(extractJson(text), { ok: true }));
    },
  },
  {
    label: '`parseResponse`, N instructions',
    size: 2000,
    measureAtSize(size) {
      const text = Array.from({ length: size }, (_, index) => `${(index % 99) + 1}. Click Button ${index}`).join('\n');
      return measureDuration(() => assert.equal(parseResponse(text).actions.length, size));
    },
  },
  {
    label: 'Masking 20 secrets in N streamed chunks',
    size: 10_000,
    measureAtSize(size) {
      const stream = createMasker(Array.from({ length: 20 }, (_, index) => `${SECRET}-${index + 10}`)).stream();
      const chunks = ['Some words, and ', SECRET, '-10 too. ', 'More words. '];
      return measureDuration(() => {
        const text = Array.from({ length: size }, (_, index) => stream.push(chunks[index % 4] ?? '')).join('');
        assert.equal(text.split(MASK).length - 1, size / 4);
      });
    },
  },
  {
    label: 'Mailbox: send, claim and acknowledge N messages',
    size: 200,
    sampleCount: 3,
    async measureAtSize(size) {
      const mailbox = await openMailbox(mkdtempSync(join(tmpdir(), 'mailbox-')));
      return measureDuration(async () => {
        for (let index = 0; index < size; index++)
          await mailbox.inbox.send({ type: 'instruction', content: `${index}` });
        for (let index = 0; index < size; index++) {
          const claim = await mailbox.inbox.claim();
          assert.equal(claim.message.content, `${index}`);
          await claim.ack();
        }
      }).finally(() => mailbox.destroy());
    },
  },
  {
    label: '`run` with a schema, N items, warm',
    size: 2000,
    async measureAtSize(size) {
      await using orchestrator = createOrchestrator({ providers: [codex(setUpFake('codex').options)] });
      await orchestrator.run(createFindingsPrompt(1), { schema });
      const prompt = createFindingsPrompt(size);
      return await measureDuration(async () =>
        assert.equal(Object((await orchestrator.run(prompt, { schema })).value).length, size),
      );
    },
  },
  {
    label: '`llmorch run --schema`, N items, cold',
    size: 2000,
    measureAtSize(size) {
      const { options, home: cwd } = setUpFake('codex');
      writeFiles(cwd, { 'config.json': { providers: [{ adapter: 'codex', ...options }] }, 'schema.json': schema });
      const [args, input] = [['run', '--config', 'config.json', '--schema', 'schema.json'], createFindingsPrompt(size)];
      return measureDuration(async () =>
        assert.equal(JSON.parse((await execa(llmorchBin, args, { cwd, input })).stdout).length, size),
      );
    },
  },
];
