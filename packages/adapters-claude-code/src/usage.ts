import type { Usage } from '@llmorch/protocol';
import { addUsage, getUsageDelta } from '@llmorch/runtime';
import type { ClaudeCodeSession } from './session.ts';
import type { ModelUsage, ResultMessage, TokenCounts } from './wire.ts';

/** Returns the usage of one model request. The `last` event may omit token counts that are in the `first`. */
export function getRequestUsage(first: TokenCounts | null | undefined, last: TokenCounts | null | undefined): Usage {
  const getTokenCount = (name: keyof TokenCounts) => last?.[name] || first?.[name] || 0;
  const cachedInputTokens = getTokenCount('cache_read_input_tokens');
  const inputTokens = getTokenCount('input_tokens') + getTokenCount('cache_creation_input_tokens') + cachedInputTokens;
  return { inputTokens, outputTokens: getTokenCount('output_tokens'), cachedInputTokens };
}

/** Returns the usage in `result` that is not in `reportedUsage`: subagents, compaction, and the entire cost. */
export function getRemainingUsage(
  result: ResultMessage,
  reportedUsage: Usage,
  session: ClaudeCodeSession,
): Usage | undefined {
  const { lastResult: previousResult, settings } = session;
  const { model_usage_since_last_result: turnUsage, modelUsage: cumulativeUsage } = result;
  const models = Object.values(turnUsage ?? cumulativeUsage ?? {});
  // Older versions report only cumulative usage, which for a resumed conversation includes previous runs.
  if (models.length === 0 || (!turnUsage && !previousResult && settings.resume !== undefined)) return undefined;
  const { costUsd, ...total } =
    turnUsage || !previousResult
      ? sumModelUsage(models)
      : getUsageDelta(sumModelUsage(Object.values(previousResult.modelUsage ?? {})), sumModelUsage(models));
  const getRemainingTokens = (field: keyof typeof total) =>
    Math.max(0, (total[field] ?? 0) - (reportedUsage[field] ?? 0));
  // The CLI estimates the cost of a model that has no known price.
  const hasKnownCost = costUsd !== undefined && models.every(({ costBasis }) => costBasis !== 'unknown');
  return {
    inputTokens: getRemainingTokens('inputTokens'),
    outputTokens: getRemainingTokens('outputTokens'),
    cachedInputTokens: getRemainingTokens('cachedInputTokens'),
    ...(hasKnownCost && { costUsd }),
  };
}

function sumModelUsage(models: readonly ModelUsage[]): Usage {
  return models
    .map((model) => ({
      inputTokens: model.inputTokens + model.cacheReadInputTokens + model.cacheCreationInputTokens,
      outputTokens: model.outputTokens,
      cachedInputTokens: model.cacheReadInputTokens,
      costUsd: model.costUSD,
    }))
    .reduce(addUsage, {});
}
