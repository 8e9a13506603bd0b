import { type LlmorchError, traitsOf } from '@llmorch/protocol';
import type { Driver } from './adapter.ts';
import type { AgentProcess } from './agent-process.ts';
import type { ProviderSetup } from './installation.ts';
import { queryVersion, requireVersion } from './version.ts';

/** An old CLI can hang indefinitely, so `--version` is run in parallel if the handshake takes longer than this. */
const VERSION_CHECK_DELAY_MS = 4000;

/** Setups that have connected successfully, for which `--version` is not run again. */
const verifiedSetups = new WeakSet<ProviderSetup>();

/** Runs the handshake through `applyTimeout`. An old CLI gets `unsupported_version` even if it crashes or hangs. */
export async function connectDriver(
  agent: AgentProcess,
  applyTimeout: (connecting: Promise<Driver>) => Promise<Driver>,
  signal?: AbortSignal,
): Promise<Driver> {
  const { setup, context } = agent;
  const needsVersionCheck = setup.adapter.versions !== undefined && !verifiedSetups.has(setup);
  const versionController = new AbortController();
  let versionQuery: Promise<string | undefined> | undefined;
  async function checkVersion(): Promise<void> {
    versionQuery ??= queryVersion(setup, AbortSignal.any([versionController.signal, ...(signal ? [signal] : [])]));
    requireVersion(setup, await versionQuery);
  }
  const timer = needsVersionCheck
    ? setTimeout(() => checkVersion().catch(context.channel.close), VERSION_CHECK_DELAY_MS)
    : undefined;

  try {
    const driver = await applyTimeout(Promise.try(() => setup.adapter.connect(context))).catch(
      async (error: LlmorchError) => {
        const hasKnownCause = ['cancelled', 'stalled', 'unsupported_version'].includes(error.code);
        if (needsVersionCheck && !hasKnownCause && traitsOf(error).fault !== 'machine') await checkVersion();
        throw error;
      },
    );
    if (driver.version) requireVersion(setup, driver.version);
    else if (needsVersionCheck) await checkVersion();
    verifiedSetups.add(setup);
    return driver;
  } finally {
    clearTimeout(timer);
    versionController.abort();
    await versionQuery;
  }
}
