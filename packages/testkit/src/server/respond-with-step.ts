import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { DEFAULT_QUOTA_RESET_SECONDS, type Pause, type Step } from '../script.ts';
import type { Api, HttpReply, ScriptedAnswer } from './api.ts';
import { chooseOutputTool, chooseTool } from './choose-tool.ts';
import type { ModelRequest } from './request.ts';
import { toReply } from './service-errors.ts';

interface Exchange {
  readonly api: Api;
  readonly request: ModelRequest;
  readonly response: ServerResponse;
  waitForPause(pause: Pause): Promise<void>;
}

const EVENT_STREAM = { 'content-type': 'text/event-stream' };

/** Sends the response that `step` describes. */
export async function respondWithStep(step: Step, { api, request, response, waitForPause }: Exchange): Promise<void> {
  if (step.wait) await waitForPause(step.wait);
  if (step.refuse) return sendReply(response, toReply(step.refuse));
  if (step.fail) {
    const retryAfter = step.retryAfter ?? (step.fail === 'quota' ? DEFAULT_QUOTA_RESET_SECONDS : 1);
    return sendReply(response, api.errors[step.fail](retryAfter, request.stream));
  }

  const { answer, chunks } = buildAnswer(step, request);
  const frames = request.stream ? api.formatStream(answer) : undefined;
  if (frames) response.writeHead(200, EVENT_STREAM);
  // Frames are buffered until a pause, so a response without pauses takes one write.
  let outputBuffer = frames?.head ?? '';
  const flushOutput = async () => {
    if (frames) await new Promise((resolve) => response.write(outputBuffer, resolve));
    outputBuffer = '';
  };
  for (const chunk of chunks) {
    if (typeof chunk === 'string') outputBuffer += frames?.formatChunk(chunk) ?? '';
    else await flushOutput().then(() => waitForPause(chunk));
  }

  if (step.end === 'stall') await flushOutput();
  else if (step.end === 'cut') await flushOutput().then(() => response.socket?.end());
  else if (frames) response.end(outputBuffer + frames.tail);
  else sendReply(response, { status: 200, body: api.formatBody(answer) });
}

export function sendReply(response: ServerResponse, { status, headers, body }: HttpReply): void {
  if (typeof body === 'string') response.writeHead(status, EVENT_STREAM).end(body);
  else response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

function buildAnswer({ think = '', say = [], json, call = [], end }: Step, { model, tools }: ModelRequest) {
  const id = randomUUID().replaceAll('-', '').slice(0, 24);
  const chunks = [say].flat().filter(Boolean);
  const choices = [call].flat().map((toolCall) => chooseTool(toolCall, tools));
  if (json !== undefined) {
    const output = chooseOutputTool(json, tools);
    if (output) choices.push(output);
    else chunks.push(JSON.stringify(json));
  }
  const calls = choices.map((choice, index) => ({ id: `call_${id}${index}`, ...choice }));
  const text = chunks.filter((chunk) => typeof chunk === 'string').join('');
  const finish = end === 'max-tokens' || end === 'refusal' ? end : calls.length > 0 ? 'tools' : 'stop';
  const answer: ScriptedAnswer = { id, model, thought: think, text, calls, finish };
  return { answer, chunks };
}
