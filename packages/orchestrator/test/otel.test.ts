import { context, SpanStatusCode } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { InMemorySpanExporter, SimpleSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import { expect, it } from 'vitest';
import { instrument, type TelemetryOptions } from '../src/otel.ts';
import { createError, createMemoryProvider, createTestOrchestrator, getRejection } from './set-up.ts';

context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());

class TestMetricReader extends MetricReader {
  protected async onForceFlush() {}
  protected async onShutdown() {}
}

function setUpTelemetry(options: TelemetryOptions = {}) {
  const [exporter, reader] = [new InMemorySpanExporter(), new TestMetricReader()];
  const tracerProvider = new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter })] });
  const orchestrator = createTestOrchestrator([
    createMemoryProvider('a', { onTurn: () => Promise.reject(createError('upstream', { usage: { inputTokens: 3 } })) }),
    createMemoryProvider('b', {
      onTurn: ({ emit, prompt }) => emit({ type: 'usage', usage: { inputTokens: 4 } }) ?? prompt,
    }),
  ]);
  const meterProvider = new MeterProvider({ readers: [reader] });
  const stop = instrument(orchestrator, { tracerProvider, meterProvider, ...options });
  return {
    orchestrator,
    stop,
    reader,
    tracer: tracerProvider.getTracer('test'),
    getSpans: () => exporter.getFinishedSpans(),
  };
}

it("records a task span under the caller's span, with one child per attempt and no content", async () => {
  const { orchestrator, tracer, getSpans } = setUpTelemetry();
  const caller = await tracer.startActiveSpan('caller', (span) => orchestrator.run('private words').then(() => span));
  const parentSpanContext = { spanId: getSpans().at(-1)?.spanContext().spanId };
  expect(getSpans()).toMatchObject([
    {
      name: 'invoke_agent a',
      parentSpanContext,
      status: { code: SpanStatusCode.ERROR },
      attributes: { 'error.type': 'upstream', 'gen_ai.usage.input_tokens': 3 },
    },
    {
      name: 'invoke_agent b',
      parentSpanContext,
      attributes: { 'gen_ai.usage.input_tokens': 4, 'gen_ai.conversation.id': 'b:c1' },
    },
    { name: 'llmorch task', parentSpanContext: { spanId: caller.spanContext().spanId } },
  ]);
  expect(JSON.stringify(getSpans().map(({ attributes, events }) => [attributes, events]))).not.toContain('private');
});

it('records masked content with captureContent, and no spans after it is stopped', async () => {
  const { orchestrator, getSpans, stop } = setUpTelemetry({ captureContent: true, secrets: ['open sesame'] });
  await orchestrator.run(`use open sesame or sk-${'x'.repeat(30)}`, { providers: ['b'] });
  const masked = expect.stringContaining('"use [secret] or [secret]"');
  expect(getSpans()[1]?.attributes).toMatchObject({
    'gen_ai.input.messages': masked,
    'gen_ai.output.messages': masked,
  });
  stop();
  await getRejection(orchestrator.run('go', { providers: ['a'] }));
  expect(getSpans()).toHaveLength(2);
});

it('counts tokens, attempts, failovers and agents', async () => {
  const { orchestrator, reader } = setUpTelemetry();
  await orchestrator.run('go');
  const metrics = (await reader.collect()).resourceMetrics.scopeMetrics.flatMap((scope) => scope.metrics);
  const values = metrics.map(({ descriptor, dataPoints }) => [descriptor.name, dataPoints.map(({ value }) => value)]);
  expect(Object.fromEntries(values)).toMatchObject({
    'gen_ai.client.token.usage': [{ sum: 3 }, { sum: 4 }],
    'gen_ai.client.operation.duration': [{ count: 1 }, { count: 1 }],
    'llmorch.failovers': [1],
    'llmorch.agents': [1, 1],
    'llmorch.tasks.waiting': [0],
  });
});
