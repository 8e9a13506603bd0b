import { randomUUID } from 'node:crypto';
import { type AgentContext, readWire, reportedError } from '@llmorch/adapter-base';
import { createCorrelator, type JsonObject } from '@llmorch/transport-pipe';
import type * as z from 'zod';
import * as wire from './wire.ts';

/** Receives the CLI's messages during a turn. */
interface TurnListener {
  /** Called for every message except control messages, results and rate limit events. */
  onMessage(message: JsonObject): void;
  /** Returns the response to `request`, or `undefined` if its subtype is unknown. */
  onControlRequest(request: JsonObject): Promise<object | undefined>;
}

export type Connection = ReturnType<typeof openConnection>;

/** The stream-json protocol: user messages, each with its result, and control requests in both directions. */
export function openConnection({ channel, provider, diagnostic, retire }: AgentContext) {
  const correlator = createCorrelator<JsonObject>(channel);

  async function respondToRequest(message: JsonObject): Promise<void> {
    const { request_id, request } = readWire(wire.controlRequest, message);
    const response = await connection.listener?.onControlRequest(request);
    if (!response) diagnostic(request.subtype, message);
    const outcome = response ? { subtype: 'success', response } : { subtype: 'error', error: 'Not supported' };
    channel.post({ type: 'control_response', response: { request_id, ...outcome } });
  }

  function handleResult(message: JsonObject): void {
    // These startup failures are more specific than the process exit that follows them.
    const reason = String(message.startup_failure_reason);
    const code = /resume|session_held/.test(reason)
      ? 'resume_failed'
      : /^(org|gateway|consumer)_/.test(reason) && 'auth';
    if (code) throw reportedError(code, provider, readWire(wire.result, message).errors?.join('\n') ?? reason);
    const uuids = Array.isArray(message.user_message_uuids) ? message.user_message_uuids : [];
    if (uuids.filter((uuid) => correlator.respond(uuid, message)).length > 0 || message.num_turns === 0) return;
    // An unsolicited turn makes the history unreliable, so retire the agent.
    // The result may contain output of a previous task, so it is omitted from the diagnostic.
    diagnostic('result');
    retire();
  }

  channel.listen((message) => {
    switch (message.type) {
      case 'control_response':
        return void correlator.respond(readWire(wire.controlResponse, message).response.request_id, message);
      case 'control_request':
        return void respondToRequest(message).catch(channel.close);
      case 'result':
        return handleResult(message);
      case 'rate_limit_event': {
        const { status, resetsAt, isUsingOverage } = readWire(wire.rateLimit, message).rate_limit_info;
        connection.usageLimit = status === 'rejected' && !isUsingOverage ? { resetsAt } : undefined;
        return status === 'allowed' ? undefined : diagnostic(`${message.type}: ${status}`, message);
      }
      default:
        return connection.listener?.onMessage(message);
    }
  });

  const connection = {
    listener: undefined as TurnListener | undefined,
    /** A subscription's exhausted limit, in epoch seconds. Cached, because the CLI reports only state changes. */
    usageLimit: undefined as { readonly resetsAt?: number } | undefined,
    async sendControlRequest<Response>(request: { subtype: string } & JsonObject, schema: z.ZodType<Response>) {
      const request_id = randomUUID();
      const reply = await correlator.request(request_id, { type: 'control_request', request_id, request });
      const { response, error } = readWire(wire.controlResponse, reply).response;
      if (error !== undefined) throw reportedError('protocol', provider, `${request.subtype}: ${error}`);
      return readWire(schema, response ?? {});
    },
    /** Resolves with the result that references `uuid`. The CLI also sends results that belong to no user message. */
    sendUserMessage: (uuid: string, userMessage: JsonObject, signal?: AbortSignal) =>
      correlator.request(uuid, { type: 'user', uuid, ...userMessage }, signal),
  };
  return connection;
}
