import { findEmbeddedJson, type Step, toStep } from '../script.ts';
import type { ModelMessage } from './api.ts';
import type { ModelRequest } from './request.ts';

/** Returns a function that selects the script step for a request, or `undefined` if there is none. */
export function createStepChooser(): (request: ModelRequest) => Step | undefined {
  const requestCounts = new Map<string, number>();
  return ({ messages }) => {
    const scriptIndex = messages.findLastIndex(({ role, text }) => role === 'user' && findEmbeddedJson('script', text));
    const json = findEmbeddedJson('script', messages[scriptIndex]?.text ?? '');
    if (json === undefined) return undefined;
    const steps = (JSON.parse(json) as (Step | string)[]).map(toStep);
    const answerCount = countAnswers(messages.slice(scriptIndex));
    const step = steps[answerCount] ?? getStepAfterScript(steps.at(-1), answerCount - steps.length);
    if (!step?.first) return step;
    const key = `${answerCount}${json}`;
    const requestCount = requestCounts.get(key) ?? 0;
    requestCounts.set(key, requestCount + 1);
    return step.first[requestCount] ?? step;
  };
}

/** Counts the model responses. Deriving the step index from history keeps retries, failover and resume stateless. */
function countAnswers(messages: readonly ModelMessage[]): number {
  return messages.filter(({ role }, index) => role === 'assistant' && messages[index - 1]?.role !== 'assistant').length;
}

function getStepAfterScript(lastStep: Step | undefined, offset: number): Step | undefined {
  if (!lastStep) return undefined;
  if (lastStep.call) return offset === 0 ? { say: 'done' } : undefined;
  // CLIs request a continuation after a truncated or empty response. Repeat the fault, or the task would succeed.
  const isAnswer = !lastStep.end && (lastStep.say || lastStep.json !== undefined);
  return isAnswer ? undefined : lastStep;
}

/** Returns a step that echoes the last line of `prompt`, without the zero-width characters that escape a prompt. */
export function createEchoStep({ prompt }: ModelRequest): Step {
  const text = prompt.trimEnd();
  return { say: `echo: ${text.slice(text.lastIndexOf('\n') + 1).replace(/[\u200b\u2060]/g, '')}` };
}
