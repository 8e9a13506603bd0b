import { createTempDirectory, type TempDirectory } from '@llmorch/process';
import type { ConversationSettings, Diagnosis, LlmorchError } from '@llmorch/protocol';
import { startAgent } from './agent.ts';
import { locateBinary, type ProviderSetup, resolveCredentials } from './installation.ts';
import { compareVersions, queryVersion } from './version.ts';

/** Locates the executable, starts it and opens a conversation, without a model call. Reports each step's result. */
export async function diagnoseProvider(
  setup: ProviderSetup,
  toError: (thrown: unknown) => LlmorchError,
  signal?: AbortSignal,
): Promise<Diagnosis> {
  const diagnosis: { -readonly [Key in keyof Diagnosis]: Diagnosis[Key] } = { provider: setup.provider };
  let tempDirectory: TempDirectory | undefined;
  try {
    diagnosis.path = locateBinary(setup).path;
    diagnosis.payer = (await resolveCredentials(setup)).payer;
    diagnosis.starts = false;
    tempDirectory = createTempDirectory();
    const settings: ConversationSettings = {
      cwd: tempDirectory.path,
      permissions: 'read',
      allowCommands: [],
      mcpServers: {},
      trustProject: false,
      timeouts: {},
    };
    const agent = await startAgent(setup, settings, signal).catch(async (error: unknown) => {
      diagnosis.version = await queryVersion(setup, signal);
      throw error;
    });
    try {
      // Some protocols have no handshake, so a ping is needed to detect a process that exits right after spawning.
      await agent.ping(signal);
      diagnosis.starts = true;
      diagnosis.version = agent.version ?? (await queryVersion(setup, signal));
      await (await agent.open(settings, signal)).close();
      diagnosis.loggedIn = true;
    } finally {
      await agent.stop();
    }
  } catch (thrown) {
    diagnosis.error = toError(thrown);
    if (diagnosis.error.code === 'auth') {
      diagnosis.loggedIn = false;
      diagnosis.starts ||= undefined;
    }
  }
  await tempDirectory?.remove();
  const newestTested = setup.adapter.versions?.newestTested;
  if (newestTested && diagnosis.version && compareVersions(diagnosis.version, newestTested) > 0)
    diagnosis.newestTested = newestTested;
  return diagnosis;
}
