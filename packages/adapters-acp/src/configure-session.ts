import { readWire } from '@llmorch/adapter-base';
import { type ConversationSettings, createInputError } from '@llmorch/protocol';
import { RpcError } from '@llmorch/transport-pipe';
import type { AcpConnection } from './connection.ts';
import { message } from './messages.ts';
import type { AcpSession } from './quirks.ts';
import { AUTH_REQUIRED, createUnsupportedError, formatRpcError, METHOD_NOT_FOUND } from './to-error.ts';
import { type SessionState, sessionStateSchema } from './wire.ts';

const findConfigOption = ({ configOptions }: SessionState, name: string) =>
  configOptions?.find(({ id, category }) => category === name || id === name);

/** Sets `model` before `effort`, because the available effort values depend on the model. */
export async function configureSession(
  { quirks, context: { provider } }: AcpConnection,
  session: AcpSession,
  { model, effort }: ConversationSettings,
  initialState: SessionState,
): Promise<void> {
  const createValueError = (option: string, detail: string) =>
    createInputError(message('agent.cannotHonour', { provider, option, detail }));
  let state = initialState;

  async function applyOption(option: string, sendRequest: () => Promise<unknown>): Promise<void> {
    try {
      state = { ...state, ...readWire(sessionStateSchema, Object(await sendRequest())) };
    } catch (error) {
      if (!(error instanceof RpcError) || error.code === AUTH_REQUIRED) throw error;
      if (error.code === METHOD_NOT_FOUND) throw createUnsupportedError(provider, option);
      throw createValueError(option, formatRpcError(error));
    }
  }

  /** Sets a config option to `value`, and returns the current value that the agent reports. */
  async function selectOption(option: string, category: string, value: string): Promise<string> {
    const configOption = findConfigOption(state, category);
    if (!configOption) throw createUnsupportedError(provider, option);
    if (configOption.currentValue === value) return value;
    state = {};
    await applyOption(option, () => session.request('session/set_config_option', { configId: configOption.id, value }));
    return String(findConfigOption(state, category)?.currentValue ?? value);
  }

  if (model && quirks.chooseModel)
    await applyOption('model', async () => quirks.chooseModel?.(session, model, initialState));
  else if (model && !findConfigOption(state, 'model') && state.models) {
    // Agents that predate config options report `models` instead.
    await applyOption('model', () => session.request('session/set_model', { modelId: model }));
  } else if (model) {
    const selectedValue = await selectOption('model', 'model', model);
    if (selectedValue !== model)
      throw createInputError(message('agent.otherModel', { provider, model, chosen: selectedValue }));
  }
  if (!effort) return;
  const selectedValue = await selectOption('effort', 'thought_level', effort);
  if (selectedValue !== effort) throw createValueError('effort', selectedValue);
}
