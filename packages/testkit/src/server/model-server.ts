import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { getErrorMessage } from '@llmorch/protocol';
import { type Pause, type Step, toStep } from '../script.ts';
import { type Api, scriptedUsage } from './api.ts';
import { anthropicMessages } from './apis/anthropic-messages.ts';
import { codeAssist, gemini } from './apis/gemini.ts';
import { openaiChat } from './apis/openai-chat.ts';
import { openaiResponses } from './apis/openai-responses.ts';
import { createEchoStep, createStepChooser } from './choose-step.ts';
import { createGate, type Gate } from './gate.ts';
import { type ModelRequest, readRequest } from './request.ts';
import { respondWithStep, sendReply } from './respond-with-step.ts';
import { toReply } from './service-errors.ts';

interface ModelServerOptions {
  /** The port to listen on. Default: any free port. */
  port?: number;
  /** `false` disables request recording, for benchmarks and soak tests. */
  record?: boolean;
  /** Handles requests that match no script step. If it returns `undefined`, the prompt's last line is echoed. */
  respond?: (request: ModelRequest) => Step | string | undefined | Promise<Step | string | undefined>;
}

export interface ModelServer extends AsyncDisposable {
  /** `http://127.0.0.1:PORT`. Each API is served under any path prefix, such as `/v1`. */
  readonly url: string;
  /** The recorded model requests, oldest first. */
  readonly requests: readonly ModelRequest[];
  /** The paths of all other requests. Paths under `/page/` return a short text page, and unknown paths HTTP 404. */
  readonly visits: readonly string[];
  /** Resolves with the next model request that satisfies `match`. A string matches a body that contains it. */
  nextRequest(match?: string | ((request: ModelRequest) => boolean)): Promise<ModelRequest>;
  gate(name: string): Gate;
  /** Responds to every model request with `step`, such as `{ fail: 'server' }`, after `after` more responses. */
  startOutage(step: Step, options?: { after?: number }): void;
  endOutage(): void;
  close(): Promise<void>;
}

const APIS: readonly Api[] = [anthropicMessages, openaiResponses, openaiChat, codeAssist, gemini];
/** Amazon Bedrock is supported only for error responses during an outage. */
const BEDROCK_PATH = /\/model\/.+\/(invoke|converse)[\w-]*$/;
const TOKEN_COUNT = { input_tokens: scriptedUsage.inputTokens, totalTokens: scriptedUsage.inputTokens };

/** Starts a scripted model server on loopback that implements the Anthropic, OpenAI and Gemini APIs. */
export async function startModelServer(options: ModelServerOptions = {}): Promise<ModelServer> {
  const { port = 0, record = true, respond } = options;
  const requests: ModelRequest[] = [];
  const visits: string[] = [];
  const requestListeners = new Set<(request: ModelRequest) => void>();
  const gates = new Map<string, ReturnType<typeof createGate>>();
  const chooseStep = createStepChooser();
  let outage: { step: Step; after: number } | undefined;

  const getGate = (name: string) => gates.getOrInsertComputed(name, createGate);
  const waitForPause = (pause: Pause) =>
    'gate' in pause ? getGate(pause.gate).pass() : sleep(pause.delay, undefined, { ref: false });

  async function handleRequest(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const [path = ''] = (incoming.url ?? '').split('?');
    const api = APIS.find((candidate) => candidate.path.test(path));
    if (!api) {
      if (record) visits.push(path);
      if (outage?.step.refuse && BEDROCK_PATH.test(path)) return sendReply(response, toReply(outage.step.refuse));
      return handleNonModelRequest(path, response);
    }
    const request = await readRequest(api, path, incoming, response);
    if (record) requests.push(request);
    for (const listener of requestListeners) listener(request);
    const outageStep = outage && outage.after-- <= 0 ? outage.step : undefined;
    const step = outageStep ?? chooseStep(request) ?? toStep((await respond?.(request)) ?? createEchoStep(request));
    await respondWithStep(step, { api, request, response, waitForPause });
  }

  // Disable the keep-alive timeout: closing an idle connection as a client reuses it causes a spurious error.
  const server = createServer({ keepAliveTimeout: 0 }, (incoming, response) => {
    handleRequest(incoming, response).catch((error) => {
      if (response.headersSent) return response.destroy();
      const body = { error: { type: 'invalid_request_error', message: getErrorMessage(error) } };
      sendReply(response, { status: 400, body });
    });
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');

  const closeServer = () => new Promise<void>((closed) => server.close(() => closed()).closeAllConnections());
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    visits,
    gate: getGate,
    nextRequest: (match = '') =>
      new Promise((resolve) => {
        requestListeners.add(function onRequest(request) {
          if (typeof match === 'string' ? !request.raw.includes(match) : !match(request)) return;
          requestListeners.delete(onRequest);
          resolve(request);
        });
      }),
    startOutage(step, { after = 0 } = {}) {
      outage = { step, after };
    },
    endOutage() {
      outage = undefined;
    },
    close: closeServer,
    [Symbol.asyncDispose]: closeServer,
  };
}

function handleNonModelRequest(path: string, response: ServerResponse): void {
  if (path.startsWith('/page/')) response.writeHead(200, { 'content-type': 'text/plain' }).end(`This is ${path}.`);
  else if (/(\/count_tokens|:countTokens)$/.test(path)) sendReply(response, { status: 200, body: TOKEN_COUNT });
  else sendReply(response, { status: 404, body: { error: { type: 'not_found_error', message: path } } });
}
