import { taskSchema, usageSchema } from '@llmorch/jobs';
import { errorCodes } from '@llmorch/protocol';
import * as z from 'zod';

const stringSchema = z.string();
const errorSchema = z.looseObject({ code: z.enum(Object.keys(errorCodes)), message: stringSchema });
const runningTaskSchema = z.object({
  id: stringSchema,
  state: z.enum(['waiting', 'paused', 'running']),
  provider: stringSchema.optional(),
  activity: stringSchema.optional(),
  acceptedAt: stringSchema,
});
const resultSchema = z
  .looseObject({
    text: stringSchema,
    value: z.unknown(),
    error: errorSchema,
    provider: stringSchema,
    conversationId: stringSchema,
    branch: stringSchema,
    commit: stringSchema,
    kept: stringSchema,
    files: z.array(stringSchema),
  })
  .partial()
  .extend({ id: stringSchema, ok: z.boolean(), usage: usageSchema });
const providerSchema = z.looseObject({
  name: stringSchema,
  state: stringSchema,
  agents: z.int(),
  busy: z.int(),
  room: z.int(),
  pausedUntil: stringSchema.optional(),
});

const schemas = {
  Task: taskSchema,
  Result: resultSchema,
  TaskView: z.union([runningTaskSchema, resultSchema.extend({ state: z.literal('done') })]),
  Accepted: z.object({ id: stringSchema }),
  Status: z.object({ providers: z.array(providerSchema), tasks: z.array(runningTaskSchema) }),
  Refusal: z.object({ ok: z.literal(false), error: errorSchema }),
};

const createJsonContent = (name: keyof typeof schemas) => ({
  'application/json': { schema: { $ref: `#/components/schemas/${name}` } },
});

/** Describes an operation whose successful response has `status` and `content`. */
function createOperation(operationId: string, summary: string, content: object, status = 200) {
  const errorResponse = { description: 'The request was rejected.', content: createJsonContent('Refusal') };
  return { operationId, summary, responses: { [status]: { description: summary, content }, default: errorResponse } };
}

/** The document's `Task` schema is generated from `taskSchema`, which also validates requests. */
export function createOpenApiDocument(): object {
  const schema = { type: 'string' };
  const createHeader = (name: string, description: string) => ({ name, in: 'header', description, schema });
  const taskParameters = [{ name: 'id', in: 'path', required: true, schema }];
  const submitFields = {
    parameters: [createHeader('Idempotency-Key', 'A repeated key returns the original task, and starts no new one.')],
    requestBody: { required: true, content: createJsonContent('Task') },
  };
  const resumeFields = { parameters: [createHeader('Last-Event-ID', 'The id of the last event received.')] };
  const streamContent = { 'text/event-stream': { schema } };
  const resultContent = { ...createJsonContent('Result'), ...streamContent };
  const viewContent = createJsonContent('TaskView');

  const run = createOperation('run', 'Runs a task, and responds with its result.', resultContent);
  const submit = createOperation('submit', 'Starts a task, and returns its id.', createJsonContent('Accepted'), 202);
  const get = createOperation('get', "A task's state, and its result once it is done.", viewContent);
  const cancel = createOperation('cancel', 'Cancels a task, and responds when it has ended.', viewContent);
  const events = createOperation('events', "A task's events. The last is its result.", streamContent);
  const status = createOperation('status', 'The providers and the unfinished tasks.', createJsonContent('Status'));
  const jsonSchemaEntries = Object.entries(schemas).map(([name, zodSchema]) => [
    name,
    { ...z.toJSONSchema(zodSchema, { io: 'input' }), $schema: undefined },
  ]);
  return {
    openapi: '3.1.0',
    info: { title: 'llmorch', version: '1' },
    security: [{ token: [] }],
    paths: {
      '/v1/run': { post: { ...run, ...submitFields } },
      '/v1/tasks': { post: { ...submit, ...submitFields } },
      '/v1/tasks/{id}': { parameters: taskParameters, get, delete: cancel },
      '/v1/tasks/{id}/events': { parameters: taskParameters, get: { ...events, ...resumeFields } },
      '/v1/status': { get: status },
    },
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: Object.fromEntries(jsonSchemaEntries),
    },
  };
}
