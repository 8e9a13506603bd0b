export { type Channel, type ChannelOptions, openChannel } from './channel.ts';
export { type Correlator, createCorrelator } from './correlator.ts';
export { type JsonRpc, openJsonRpc, RpcError, type RpcHandlers } from './json-rpc.ts';
export type { JsonObject } from './read-line.ts';
