import { findMcpServer, readWire, reportedError } from '@llmorch/adapter-base';
import type { AcpQuirks, AcpSession, SessionState } from '@llmorch/adapters-acp';
import { message } from '@llmorch/protocol';
import * as z from 'zod';

export const API_KEY_VARIABLE = 'JUNIE_API_KEY';
const BRAVE_MODE = 'brave_mode';

const stateSchema = z.object({
  configOptions: z.array(z.object({ id: z.string(), currentValue: z.unknown() })).optional(),
});

export function createJunieQuirks(provider: string): AcpQuirks {
  return {
    notLoggedIn: message('agent.notLoggedIn', { provider, login: 'junie', variable: API_KEY_VARIABLE }),
    resumesAnything: true,
    // Junie accepts a system prompt only as a command-line argument, which all local users could read.
    instructsInPrompt: true,
    afterOpen: (session, state) => disableBraveMode(session, state, provider),
    toToolCall(_call, defaultCall, { settings }) {
      const server = findMcpServer(defaultCall.name, settings, (name) => `${name}:`);
      return defaultCall.kind === 'other' && server ? { ...defaultCall, kind: 'mcp', server } : defaultCall;
    },
  };
}

/** Junie skips permission requests in brave mode, and for some commands in its default mode. */
async function disableBraveMode(session: AcpSession, state: SessionState, provider: string): Promise<void> {
  const getBraveMode = ({ configOptions }: SessionState) =>
    configOptions?.find(({ id }) => id === BRAVE_MODE)?.currentValue;
  const isOff = (value: unknown) => value === false || value === 'off';
  const initialValue = getBraveMode(state);
  if (initialValue === undefined || isOff(initialValue)) return;
  // The option is a boolean in older versions and a select in newer ones.
  const offParams = initialValue === true ? { type: 'boolean', value: false } : { value: 'off' };
  const result = await session.request('session/set_config_option', { configId: BRAVE_MODE, ...offParams });
  const updatedValue = getBraveMode(readWire(stateSchema, result));
  if (!isOff(updatedValue)) throw reportedError('protocol', provider, `${BRAVE_MODE}: ${updatedValue}`);
}
