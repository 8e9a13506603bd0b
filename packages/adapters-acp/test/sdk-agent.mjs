// A mock agent built on the official SDK. Its prompt is a JSON array of actions. It logs all of stdin to a file.
import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { Readable, Writable } from 'node:stream';
import { agent, ndJsonStream, PROTOCOL_VERSION, RequestError } from '@agentclientprotocol/sdk';

const [logPath, profile] = process.argv.slice(2);
const isPlain = profile === 'plain';
const agentCapabilities = {
  plain: {},
  loads: { loadSession: true },
  rich: {
    promptCapabilities: { image: true },
    mcpCapabilities: { http: true },
    sessionCapabilities: { resume: {}, close: {}, systemPrompt: {} },
  },
}[profile];
// In the sandbox every agent has the same `process.pid`.
const PID = randomUUID();
const cancellations = new Map();
let sessionCount = 0;

const createSelectOption = (id, category, values, requestedValue) => {
  const options = values.map((value) => ({ value, name: value }));
  return {
    id,
    name: id,
    category,
    type: 'select',
    options,
    currentValue: values.includes(requestedValue) ? requestedValue : values[0],
  };
};
// Only the `large` model has an effort option.
const createSessionState = (model, effort) => ({
  configOptions: [
    ...(isPlain ? [] : [createSelectOption('m', 'model', ['small', 'large'], model)]),
    ...(model === 'large' ? [createSelectOption('e', 'thought_level', ['low', 'high'], effort)] : []),
  ],
});
const createTextChunk = (text) => ({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } });

async function resumeSession({ params: { sessionId }, client }) {
  if (!sessionId.startsWith('session-')) throw RequestError.resourceNotFound(sessionId);
  await client.notify('session/update', { sessionId, update: createTextChunk('Replayed.') });
  return createSessionState();
}

async function runActions({ params: { sessionId, prompt }, client }) {
  const sendUpdate = (update) => client.notify('session/update', { sessionId, update });
  const [{ text }] = prompt;
  for (const action of JSON.parse(text.slice(text.indexOf('[')))) {
    if (typeof action === 'string') await sendUpdate(createTextChunk(action.replace('PID', PID)));
    if (action.update) await sendUpdate(action.update);
    if (action.write)
      await sendUpdate(
        createTextChunk(
          await writeFile(action.write, '').then(
            () => 'written ',
            () => 'failed ',
          ),
        ),
      );
    if (action.later) setTimeout(() => sendUpdate(createTextChunk(action.later)));
    if (action.ask) {
      const { offers = ['allow_always', 'allow_once', 'reject_always', 'reject_once'] } = action;
      const options = offers.map((kind) => ({ kind, name: kind, optionId: `id-${kind}` }));
      const toolCall = { toolCallId: 'call', ...action.ask };
      const { outcome } = await client.request('session/request_permission', { sessionId, toolCall, options });
      await sendUpdate({ sessionUpdate: 'tool_call_update', toolCallId: 'call', status: 'completed' });
      await sendUpdate(createTextChunk(outcome.optionId ?? outcome.outcome));
    }
    if (action.request)
      await client
        .request(action.request, { sessionId, path: '/a' })
        .catch(({ code }) => sendUpdate(createTextChunk(`${code}`)));
    if (action.cancellations) {
      for (let n = 0; n < action.cancellations; n++)
        await new Promise((resolve) => cancellations.set(sessionId, resolve));
      return { stopReason: 'cancelled' };
    }
    if (action.error) throw new RequestError(...action.error);
    if (action.result) return action.result;
  }
  return { stopReason: 'end_turn' };
}

const input = Readable.toWeb(process.stdin);
process.stdin.on('data', (bytes) => appendFileSync(logPath, bytes));

agent({ name: 'puppet' })
  .onRequest('initialize', () => ({
    protocolVersion: PROTOCOL_VERSION,
    agentInfo: { name: 'puppet', version: '1.2.3' },
    agentCapabilities,
  }))
  .onRequest('session/new', () => ({ sessionId: `session-${PID}-${++sessionCount}`, ...createSessionState() }))
  .onRequest('session/load', resumeSession)
  .onRequest('session/resume', resumeSession)
  .onRequest('session/close', () => ({}))
  .onRequest('session/set_config_option', ({ params: { configId, value } }) =>
    configId === 'm' ? createSessionState(value) : createSessionState('large', value),
  )
  .onRequest('session/prompt', runActions)
  .onNotification('session/cancel', ({ params }) => cancellations.get(params.sessionId)?.())
  .connect(ndJsonStream(Writable.toWeb(process.stdout), input));
