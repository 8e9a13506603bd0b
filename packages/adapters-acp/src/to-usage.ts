import type { Usage } from '@llmorch/protocol';
import type { PromptResult } from './wire.ts';

export function toUsage({ usage }: PromptResult): Usage | undefined {
  if (!usage) return undefined;
  const { inputTokens, outputTokens, totalTokens = 0, thoughtTokens = 0, cachedReadTokens } = usage;
  // Only some agents include cached and thought tokens in the input and output counts. `totalTokens` shows which.
  const cachedTokens = (cachedReadTokens ?? 0) + (usage.cachedWriteTokens ?? 0);
  const extraTokens = totalTokens - inputTokens - outputTokens;
  const extraInputTokens = extraTokens >= cachedTokens && extraTokens !== thoughtTokens ? cachedTokens : 0;
  return {
    inputTokens: inputTokens + extraInputTokens,
    outputTokens: outputTokens + (extraTokens - extraInputTokens >= thoughtTokens ? thoughtTokens : 0),
    ...(cachedReadTokens !== undefined && { cachedInputTokens: cachedReadTokens }),
  };
}
