import type { HttpBindings } from '@hono/node-server';
import { createInputError, type ErrorCode, LlmorchError, toLlmorchError } from '@llmorch/protocol';
import { Hono, type Context as HonoContext } from 'hono';
import type { Caller } from '../accept-task.ts';
import { message } from '../messages.ts';
import { getResultEventId, type TaskService } from '../task-service.ts';
import { type AuthConfig, getAuthFailure } from './get-auth-failure.ts';
import { createOpenApiDocument } from './openapi.ts';
import { readBody } from './read-body.ts';
import { onDisconnect, sendEvents, sendJson } from './respond.ts';

export type App = Hono<{ Bindings: HttpBindings }>;
type RouteContext = HonoContext<{ Bindings: HttpBindings }>;

const HTTP_STATUS_BY_CODE: Partial<Record<ErrorCode, number>> = {
  invalid_input: 400,
  not_allowed: 403,
  no_match: 422,
  queue_full: 429,
  closed: 503,
};

const getHttpStatus = ({ code, reason }: LlmorchError) =>
  reason === 'too_large' ? 413 : (HTTP_STATUS_BY_CODE[code] ?? 500);
const getIdempotencyKey = (c: RouteContext) => c.req.header('idempotency-key') || undefined;

/** Creates the HTTP routes for `caller`. Without `authConfig`, requests are not authenticated. */
export function createApp(service: TaskService, caller: Caller, authConfig?: AuthConfig): App {
  const app: App = new Hono();

  function sendError(c: RouteContext, error: LlmorchError, status = getHttpStatus(error)): Response {
    if (status === 401) c.env.outgoing.setHeader('WWW-Authenticate', 'Bearer');
    return sendJson(c.env.outgoing, service.serializeError(error), status);
  }

  async function submitTask(c: RouteContext) {
    const submission = await service.submit(await readBody(c.env.incoming), caller, getIdempotencyKey(c));
    c.env.outgoing.setHeader('Location', `/v1/tasks/${submission.id}`);
    return submission;
  }

  const streamEvents = (c: RouteContext, id: string, lastEventId: number) =>
    sendEvents(c.env.outgoing, (signal) => service.readEvents(id, lastEventId, signal));
  const sendUnknownTask = (c: RouteContext) => sendError(c, createInputError(message('server.unknownTask')), 404);

  app.use(async (c, next) => {
    const failure = authConfig && getAuthFailure((name) => c.req.header(name), authConfig);
    return failure ? sendError(c, new LlmorchError('not_allowed', failure.message), failure.status) : next();
  });

  app.post('/v1/run', async (c) => {
    const { id } = await submitTask(c);
    // With an Idempotency-Key the task keeps running, so that a disconnected client can retry for the result.
    if (!getIdempotencyKey(c)) onDisconnect(c.env.outgoing, () => service.cancel(id));
    return c.req.header('accept')?.startsWith('text/event-stream')
      ? streamEvents(c, id, 0)
      : sendJson(c.env.outgoing, await service.waitForResult(id));
  });
  app.post('/v1/tasks', async (c) => {
    const { id, synced } = await submitTask(c);
    await synced;
    return sendJson(c.env.outgoing, { id }, 202);
  });
  app.get('/v1/tasks/:id', async (c) => {
    const view = await service.getView(c.req.param('id'), caller);
    return view ? sendJson(c.env.outgoing, view) : sendUnknownTask(c);
  });
  app.delete('/v1/tasks/:id', async (c) => {
    const id = c.req.param('id');
    if (!(await service.getView(id, caller))) return sendUnknownTask(c);
    service.cancel(id);
    return sendJson(c.env.outgoing, { ...(await service.waitForResult(id)), state: 'done' });
  });
  app.get('/v1/tasks/:id/events', async (c) => {
    const [view, lastEventId = '0'] = [await service.getView(c.req.param('id'), caller), c.req.header('last-event-id')];
    if (!view) return sendUnknownTask(c);
    if (!/^\d{1,10}$/.test(lastEventId)) throw createInputError(message('server.badEventId'));
    // HTTP 204 stops an EventSource that has received the result from reconnecting.
    if (view.state === 'done' && Number(lastEventId) >= getResultEventId(view)) return c.body(null, 204);
    return streamEvents(c, view.id, Number(lastEventId));
  });
  app.get('/v1/status', (c) => sendJson(c.env.outgoing, service.getStatus(caller)));
  app.get('/openapi.json', (c) => sendJson(c.env.outgoing, createOpenApiDocument()));
  app.notFound((c) => sendError(c, createInputError(message('server.unknownRoute')), 404));
  app.onError((thrown, c) => sendError(c, toLlmorchError(thrown)));
  return app;
}
