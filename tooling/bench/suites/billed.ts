import { type ModelRequest, setUpCli } from '@llmorch/testkit';
import type { RealCli } from '../../real-clis.ts';
import { createOneShotClient, createTunedCli } from '../contenders/command-line.ts';
import { createLibraryClient } from '../contenders/llmorch.ts';
import { type Contender, createProject, runTask, startModel } from '../harness.ts';
import { formatNumber, formatRatio, type Table } from '../table.ts';

const CACHED_PRICE_RATIO = 0.1;

/** Measures a short task's request bytes after a warm-up in another repository. Cached bytes are weighted 0.1. */
export async function benchmarkBilledBytes(clis: readonly RealCli[]): Promise<Table> {
  const rows = [['CLI', 'llmorch, bytes', 'The CLI as installed, bytes', 'Ratio']];
  let ratioProduct = 1;
  for (const cli of clis) {
    const llmorch = await measureBilledBytes(cli, (setup) => createLibraryClient(cli.create(setup.options)));
    const peer = await measureBilledBytes(cli, (setup) => {
      const env = { ...setup.options.env, GEMINI_CLI_TRUST_WORKSPACE: 'true' };
      const tuned = createTunedCli(cli.name, setup);
      return createOneShotClient({ ...tuned, env, args: cli.name === 'gemini' ? tuned.args : [] });
    });
    ratioProduct *= peer / llmorch;
    rows.push([cli.name, formatNumber(llmorch), formatNumber(peer), formatRatio(peer, llmorch)]);
  }
  return [...rows, ['Geometric mean', '', '', formatRatio(ratioProduct ** (1 / clis.length), 1)]];
}

async function measureBilledBytes(
  cli: RealCli,
  createContender: (setup: ReturnType<typeof setUpCli>) => Contender,
): Promise<number> {
  await using server = await startModel({ record: true });
  const contender = createContender(setUpCli(cli.recipe, server));
  await runTask(contender, createProject(cli));
  const warmUpRequestCount = server.requests.length;
  await runTask(contender, createProject(cli));
  await contender.close?.();
  const prompts = server.requests.map(toPrompt);
  const costs = prompts.map(({ text, cacheBreakpoints }, index) => {
    const sharedPrefixLength = Math.max(
      0,
      ...prompts.slice(0, index).map((earlier) => getCommonPrefixLength(earlier.text, text)),
    );
    const cachedLength = cacheBreakpoints
      ? (cacheBreakpoints.findLast((breakpoint) => breakpoint <= sharedPrefixLength) ?? 0)
      : sharedPrefixLength;
    return (
      Buffer.byteLength(text.slice(cachedLength)) + Buffer.byteLength(text.slice(0, cachedLength)) * CACHED_PRICE_RATIO
    );
  });
  return costs.slice(warmUpRequestCount).reduce((sum, cost) => sum + cost, 0);
}

/** Serializes a request in prompt cache order. Anthropic caches only up to a block with `cache_control`. */
function toPrompt({ api, raw }: ModelRequest): { text: string; cacheBreakpoints?: number[] } {
  const { tools, system, instructions, systemInstruction, messages, input, contents } = JSON.parse(raw);
  const blocks = [tools, system, instructions, systemInstruction, messages, input, contents]
    .flat()
    .flatMap((part) => (Array.isArray(part?.content) ? part.content : (part ?? [])))
    // Claude Code prepends a billing header block to each request, which is not part of the prompt.
    .filter((block) => !block.text?.startsWith('x-anthropic-billing-header'));
  let text = '';
  const cacheBreakpoints: number[] = [];
  for (const block of blocks) {
    // `cache_control` and `id` fields are not part of the model's input.
    text += JSON.stringify(block, (key, value) => (key === 'cache_control' || key === 'id' ? undefined : value));
    if (block.cache_control) cacheBreakpoints.push(text.length);
  }
  return { text, cacheBreakpoints: api === 'anthropic-messages' ? cacheBreakpoints : undefined };
}

function getCommonPrefixLength(first: string, second: string): number {
  let length = 0;
  while (length < first.length && first[length] === second[length]) length++;
  return length;
}
