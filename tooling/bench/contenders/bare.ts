// Baseline clients: one warm process and minimal messages, without validation, permissions, timeouts or isolation.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Contender } from '../harness.ts';
import type { CommandLine } from './command-line.ts';

interface Frame {
  id?: number;
  type?: string;
  method?: string;
  result: string & { sessionId: string; thread: { id: string } };
  params: { delta?: string; update?: { sessionUpdate: string; content: { text: string } } };
}

function spawnConnection({ file, args, env }: CommandLine, cwd: string) {
  const child = spawn(file, args, { cwd, env, stdio: ['pipe', 'pipe', 'ignore'] });
  const frames = new EventEmitter<Record<string, [Frame]>>();
  createInterface(child.stdout).on('line', (line) => {
    const frame: Frame = JSON.parse(line);
    frames.emit(String(frame.type ?? frame.method ?? frame.id), frame);
  });
  const sendFrame = (frame: object) => child.stdin.write(`${JSON.stringify(frame)}\n`);
  const waitForFrame = async (name: string): Promise<Frame> => (await once(frames, name))[0];
  let lastId = 0;
  return {
    frames,
    sendFrame,
    waitForFrame,
    async callMethod(method: string, params: object) {
      sendFrame({ jsonrpc: '2.0', id: ++lastId, method, params });
      return (await waitForFrame(String(lastId))).result;
    },
    close: () => once(child.stdin.end() && child, 'exit'),
  };
}

function createBareClaudeClient(command: CommandLine, cwd: string): Contender {
  const { sendFrame, waitForFrame, close } = spawnConnection(command, cwd);
  const sendUserMessage = async (content: string) => {
    sendFrame({ type: 'user', message: { role: 'user', content } });
    return (await waitForFrame('result')).result;
  };
  let pendingClear = sendUserMessage('/clear');
  return {
    close,
    async runPrompt(prompt) {
      await pendingClear;
      const answer = await sendUserMessage(prompt);
      pendingClear = sendUserMessage('/clear');
      return answer;
    },
  };
}

function createBareCodexClient(command: CommandLine, cwd: string): Contender {
  const { frames, callMethod, waitForFrame, close } = spawnConnection(command, cwd);
  const startThread = async () => (await callMethod('thread/start', { cwd })).thread.id;
  let nextThreadId = callMethod('initialize', { clientInfo: { name: 'bare', version: '0' } }).then(startThread);
  let answer = '';
  frames.on('item/agentMessage/delta', ({ params }) => {
    answer += params.delta;
  });
  return {
    close,
    async runPrompt(text) {
      const threadId = await nextThreadId;
      answer = '';
      await Promise.all([
        callMethod('turn/start', { threadId, input: [{ type: 'text', text }] }),
        waitForFrame('turn/completed'),
      ]);
      void callMethod('thread/unsubscribe', { threadId });
      nextThreadId = startThread();
      return answer;
    },
  };
}

function createBareAcpClient(command: CommandLine, cwd: string): Contender {
  const { frames, callMethod, close } = spawnConnection(command, cwd);
  const createSession = async () => (await callMethod('session/new', { cwd, mcpServers: [] })).sessionId;
  let nextSessionId = callMethod('initialize', { protocolVersion: 1, clientCapabilities: {} }).then(createSession);
  let answer = '';
  frames.on('session/update', ({ params: { update } }) => {
    if (update?.sessionUpdate === 'agent_message_chunk') answer += update.content.text;
  });
  return {
    close,
    async runPrompt(text) {
      const sessionId = await nextSessionId;
      answer = '';
      await callMethod('session/prompt', { sessionId, prompt: [{ type: 'text', text }] });
      nextSessionId = createSession();
      return answer;
    },
  };
}

export function createBareClient(wire: string, command: CommandLine, cwd: string): Contender {
  return (
    wire === 'claude-code' ? createBareClaudeClient : wire === 'codex' ? createBareCodexClient : createBareAcpClient
  )(command, cwd);
}
