import { sendMessage } from './stdio.ts';

export type RpcId = number | string;
/** Returns the result, or `undefined` if it sends the response itself. Throws `RpcFailure` for an error response. */
type RpcHandler = (params: never, id: RpcId) => unknown;

export class RpcFailure extends Error {
  readonly code: number;

  constructor(code: number, message: string) {
    super(message);
    this.code = code;
  }
}

interface RpcMessage {
  id?: RpcId;
  method?: string;
  params?: unknown;
  result?: unknown;
}

export type Rpc = ReturnType<typeof openRpc>;

/** Creates a JSON-RPC peer. The fields of `envelope` are added to every outgoing message. */
export function openRpc(envelope: object, writeMessage = sendMessage) {
  const pendingRequests = new Map<unknown, (result: never) => void>();
  const wrapMessage = (body: object): object => ({ ...envelope, ...body });
  let lastId = 0;

  async function handleRequest(method: RpcHandler | undefined, { id, params }: RpcMessage): Promise<void> {
    try {
      if (!method) throw new RpcFailure(-32601, 'Method not found');
      const returnValue = method(params as never, id ?? 0);
      const result = returnValue instanceof Promise ? await returnValue : returnValue;
      if (result && id !== undefined) writeMessage(wrapMessage({ id, result }));
    } catch (error) {
      if (!(error instanceof RpcFailure)) throw error;
      if (id !== undefined) writeMessage(wrapMessage({ id, error: { code: error.code, message: error.message } }));
    }
  }

  return {
    wrapMessage,
    notify: (method: string, params: object) => writeMessage(wrapMessage({ method, params })),
    /** Resolves with undefined on an error response. */
    request: <Result>(method: string, params: object) =>
      new Promise<Result | undefined>((resolve) => {
        pendingRequests.set(++lastId, resolve);
        writeMessage(wrapMessage({ id: lastId, method, params }));
      }),
    serve: (methods: Readonly<Record<string, RpcHandler>>) => (message: RpcMessage) => {
      if (message.method) return void handleRequest(methods[message.method], message);
      pendingRequests.get(message.id)?.(message.result as never);
      pendingRequests.delete(message.id);
    },
  };
}
