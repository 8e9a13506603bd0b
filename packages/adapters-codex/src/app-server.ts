import { statSync } from 'node:fs';
import { type AgentContext, readWire } from '@llmorch/adapter-base';
import { type JsonObject, openJsonRpc } from '@llmorch/transport-pipe';
import * as wire from './wire.ts';

/** Codex sends this warning for every thread, although only llmorch's hook and user-trusted hooks are enabled. */
const HOOK_TRUST_WARNING = /bypass-hook-trust/;

interface ThreadListener {
  onNotification?(method: string, params: unknown, raw: JsonObject): void;
  onRequest?(method: string, params: unknown, raw: JsonObject): Promise<object | undefined> | undefined;
}

export type AppServer = Awaited<ReturnType<typeof connectAppServer>>;

/** Connects to one `codex app-server`. Routes each message to the listener of its `threadId`. */
export async function connectAppServer(context: AgentContext) {
  const listeners = new Map<unknown, ThreadListener>();
  const invalidRuleFiles = new Map<string, number | undefined>();
  let quotaResetsAtMs = 0;

  const rpc = openJsonRpc(context.channel, {
    onNotification(method, params, raw) {
      if (/warning$/i.test(method) && HOOK_TRUST_WARNING.test(describeNotification(method, params))) return;
      const path = method === 'configWarning' ? readWire(wire.configWarningSchema, params).path : undefined;
      // Do not forward the warning: it quotes the file and has no `threadId`, so it could reach another project's task.
      if (path?.endsWith('.rules')) return void invalidRuleFiles.set(path, getChangeTime(path));
      const { threadId } = wire.getRoutingIds(params);
      if (threadId) return listeners.get(threadId)?.onNotification?.(method, params, raw);
      if (method !== 'account/rateLimits/updated') return context.diagnostic(describeNotification(method, params), raw);
      const windows = Object.values(readWire(wire.rateLimitsSchema, params).rateLimits);
      quotaResetsAtMs =
        Math.max(0, ...windows.map((window) => (window && window.usedPercent >= 100 && window.resetsAt) || 0)) * 1000;
    },
    onRequest: (method, params, raw) =>
      listeners.get(wire.getRoutingIds(params).threadId)?.onRequest?.(method, params, raw),
    onUnmatchedMessage: (raw) => context.diagnostic(JSON.stringify(raw), raw),
  });

  const initializeResponse = await rpc.request('initialize', {
    clientInfo: { name: 'llmorch', version: '1' },
    capabilities: { experimentalApi: true, optOutNotificationMethods: wire.IGNORED_NOTIFICATIONS },
  });
  const { userAgent, codexHome } = readWire(wire.initializedSchema, initializeResponse);
  const version = /\/(\d\S*)/.exec(userAgent)?.[1];
  context.requireVersion(version);
  rpc.notify('initialized');
  return {
    context,
    rpc,
    version,
    codexHome,
    listeners,
    /** Whether Codex has reported the rules file `path` as invalid, and the file has not changed since. */
    isInvalidRulesFile: (path: string) =>
      invalidRuleFiles.has(path) && invalidRuleFiles.get(path) === getChangeTime(path),
    /** Returns the latest reset time of the account's exhausted rate limit windows, if Codex has reported one. */
    getQuotaResetTime: () => (quotaResetsAtMs > Date.now() ? new Date(quotaResetsAtMs) : undefined),
  };
}

export const getChangeTime = (path: string) => statSync(path, { throwIfNoEntry: false })?.ctimeMs;

/** Returns the `message` or `summary` in `params`, or `method` if there is neither. */
export function describeNotification(method: string, params: unknown): string {
  const fields: JsonObject = Object(params);
  const text = fields.message ?? fields.summary;
  return typeof text === 'string' ? text : method;
}
