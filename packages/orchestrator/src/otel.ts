import type { LifecycleEvent, Runner, Usage } from '@llmorch/protocol';
import { createEnvironmentMasker, parseInput } from '@llmorch/runtime';
import {
  type Attributes,
  type BatchObservableCallback,
  context,
  type MeterProvider,
  metrics,
  type Span,
  SpanKind,
  SpanStatusCode,
  type TracerProvider,
  trace,
} from '@opentelemetry/api';
import * as z from 'zod';

const optionsSchema = z.strictObject({
  /** Default: the globally registered providers. */
  tracerProvider: z.custom<TracerProvider>().optional(),
  meterProvider: z.custom<MeterProvider>().optional(),
  /** Records the masked prompt and reply as attributes of the task span. Default: false. */
  captureContent: z.boolean().optional(),
  /** Additional values to mask in captured content. Environment secrets and known key formats are always masked. */
  secrets: z.array(z.string()).readonly().optional(),
});
export type TelemetryOptions = z.input<typeof optionsSchema>;

interface TaskSpans {
  readonly span: Span;
  attempt?: { span: Span; attributes: Attributes; startTime: number };
}

const INSTRUMENTATION_SCOPE = '@llmorch/orchestrator';
const toProviderAttributes = (provider: string) => ({ 'gen_ai.agent.name': provider });

/** Records a runner's tasks as OpenTelemetry spans and metrics, until the returned function is called. */
export function instrument(runner: Runner, options: TelemetryOptions = {}): () => void {
  parseInput(optionsSchema, options, 'instrument');
  const { tracerProvider = trace.getTracerProvider(), meterProvider = metrics.getMeterProvider() } = options;
  const tracer = tracerProvider.getTracer(INSTRUMENTATION_SCOPE);
  const meter = meterProvider.getMeter(INSTRUMENTATION_SCOPE);
  function createHistogram(name: string, unit: string, firstBound: number, factor: number, length: number) {
    const explicitBucketBoundaries = Array.from({ length }, (_, index) => firstBound * factor ** index);
    return meter.createHistogram(name, { unit, advice: { explicitBucketBoundaries } });
  }
  // The semantic conventions' buckets end at 82 s. These extend to about 90 minutes, to cover long tasks.
  const duration = createHistogram('gen_ai.client.operation.duration', 's', 0.01, 2, 20);
  const tokens = createHistogram('gen_ai.client.token.usage', '{token}', 1, 4, 14);
  const failovers = meter.createCounter('llmorch.failovers', { unit: '{failover}' });
  const pauses = meter.createCounter('llmorch.provider.pauses', { unit: '{pause}' });
  const retirements = meter.createCounter('llmorch.agent.retirements', { unit: '{agent}' });
  const agents = meter.createObservableGauge('llmorch.agents', { unit: '{agent}' });
  const active = meter.createObservableGauge('llmorch.tasks.active', { unit: '{task}' });
  const waiting = meter.createObservableGauge('llmorch.tasks.waiting', { unit: '{task}' });

  const observeGauges: BatchObservableCallback = (result) => {
    const snapshot = runner.snapshot();
    result.observe(waiting, snapshot.waiting);
    for (const provider of snapshot.providers) {
      result.observe(agents, provider.agents, toProviderAttributes(provider.name));
      result.observe(active, provider.busy, toProviderAttributes(provider.name));
    }
  };
  meter.addBatchObservableCallback(observeGauges, [agents, active, waiting]);

  const masker = options.captureContent && createEnvironmentMasker(options.secrets);
  const tasks = new Map<number, TaskSpans>();

  function serializeMessage(role: string, text: string, extraFields?: object): string | undefined {
    if (!masker) return undefined;
    return JSON.stringify([{ role, parts: [{ type: 'text', content: masker.diagnostic(text) }], ...extraFields }]);
  }

  function startAttempt(task: TaskSpans, provider: string, agent: string, model: string | undefined): void {
    const attributes = {
      'gen_ai.operation.name': 'invoke_agent',
      'gen_ai.provider.name': runner.providers.find(({ name }) => name === provider)?.adapter,
      'gen_ai.agent.name': provider,
      ...(model && { 'gen_ai.request.model': model }),
    };
    const spanOptions = { kind: SpanKind.CLIENT, attributes: { ...attributes, 'llmorch.agent.id': agent } };
    const span = tracer.startSpan(`invoke_agent ${provider}`, spanOptions, trace.setSpan(context.active(), task.span));
    task.attempt = { span, attributes, startTime: performance.now() };
  }

  function endAttempt(task: TaskSpans, usage: Usage = {}, code?: string, conversationId?: string): void {
    if (!task.attempt) return;
    const { span, attributes, startTime } = task.attempt;
    task.attempt = undefined;
    span.setAttributes({
      'gen_ai.conversation.id': conversationId,
      'gen_ai.usage.input_tokens': usage.inputTokens,
      'gen_ai.usage.output_tokens': usage.outputTokens,
      'gen_ai.usage.cache_read.input_tokens': usage.cachedInputTokens,
      'llmorch.usage.cost_usd': usage.costUsd,
    });
    endSpan(span, code);
    duration.record((performance.now() - startTime) / 1000, { ...attributes, ...(code && { 'error.type': code }) });
    for (const type of ['input', 'output'] as const) {
      const count = usage[`${type}Tokens`];
      if (count !== undefined) tokens.record(count, { ...attributes, 'gen_ai.token.type': type });
    }
  }

  function onEvent(event: LifecycleEvent): void {
    if (event.type === 'failover')
      failovers.add(1, { ...toProviderAttributes(event.from), 'error.type': event.error.code });
    if (event.type === 'provider_paused')
      pauses.add(1, { ...toProviderAttributes(event.provider), 'error.type': event.error.code });
    if (event.type === 'agent_retired')
      retirements.add(1, { ...toProviderAttributes(event.provider), 'llmorch.reason': event.reason });
    if (event.type === 'task_started') {
      // `task_started` is emitted synchronously from the API call, so the active span is the caller's.
      const attributes = { 'gen_ai.input.messages': serializeMessage('user', event.prompt) };
      tasks.set(event.task, { span: tracer.startSpan('llmorch task', { attributes }) });
    }
    const task = 'task' in event && tasks.get(event.task);
    if (!task) return;
    if (event.type === 'attempt_started') startAttempt(task, event.provider, event.agent, event.model);
    if (event.type === 'attempt_failed') endAttempt(task, event.usage, event.error.code, event.error.conversationId);
    if (event.type === 'failover') {
      task.span.addEvent('llmorch.failover', { 'gen_ai.agent.name': event.from, 'error.type': event.error.code });
    }
    if (event.type !== 'task_succeeded' && event.type !== 'task_failed') return;
    const { attempts = [], conversationId, text } = event.type === 'task_failed' ? event.error : event.reply;
    const code = event.type === 'task_failed' ? event.error.code : undefined;
    endAttempt(task, attempts.at(-1)?.usage, code, conversationId);
    task.span.setAttributes({
      'llmorch.attempts': attempts.length,
      'gen_ai.output.messages': text && serializeMessage('assistant', text, { finish_reason: code ? 'error' : 'stop' }),
    });
    endSpan(task.span, code);
    tasks.delete(event.task);
  }

  const unsubscribe = runner.subscribe(onEvent);
  return () => {
    unsubscribe();
    meter.removeBatchObservableCallback(observeGauges, [agents, active, waiting]);
    for (const { span, attempt } of tasks.values()) for (const openSpan of [attempt?.span, span]) openSpan?.end();
    tasks.clear();
  };
}

/** Records only the error `code`, because an error message may quote the prompt or the reply. */
function endSpan(span: Span, code: string | undefined): void {
  if (code) span.setAttribute('error.type', code).setStatus({ code: SpanStatusCode.ERROR, message: code });
  span.end();
}
