import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createTempDirectory, mergeEnvironments, type OwnedProcess, spawnOwned } from '@llmorch/process';
import { type ConversationSettings, findSecrets } from '@llmorch/protocol';
import type { LaunchContext } from './adapter.ts';
import { locateBinary, type ProviderSetup, resolveCredentials } from './installation.ts';
import type { SandboxLookup } from './permissions/sandboxing.ts';
import { applyProcessSandbox, resolveSandbox, startSandboxLookup } from './permissions/sandboxing.ts';
import { createHostToolServer, type HostToolServer } from './tools/host-tools.ts';

export interface SpawnedCli {
  readonly child: OwnedProcess;
  readonly context: LaunchContext;
  /** The secret values passed to the process. */
  readonly secrets: readonly string[];
  readonly sandbox: SandboxLookup;
  readonly tools: HostToolServer;
  /** Returns false if a temp file cleaner has deleted files from the temp directory. */
  hasTempDirectory(): boolean;
  /** Removes the temp directory, and closes the sandbox policy and the tool server. */
  releaseResources(): Promise<unknown>;
}

/** Resolves the executable and the credentials, and spawns the CLI with the result of `adapter.launch`. */
export async function spawnCli(setup: ProviderSetup, initialSettings: ConversationSettings): Promise<SpawnedCli> {
  const { adapter, options, provider } = setup;
  const binary = locateBinary(setup);
  const { env, credentials, payer } = await resolveCredentials(setup);
  const earlyLookup = adapter.confines === 'process' ? startSandboxLookup(setup, binary.realPath) : undefined;
  const processSandbox = earlyLookup && (await resolveSandbox(earlyLookup, initialSettings));
  const confined = processSandbox !== undefined && initialSettings.permissions !== 'full';
  const tempDirectory = createTempDirectory();
  const tools = createHostToolServer(adapter);
  // This file is never modified again, so an age-based temp file cleaner deletes it first.
  const sentinelFile = join(tempDirectory.path, '.in-use');
  let closePolicy: (() => Promise<unknown>) | undefined;
  const releaseResources = () => Promise.allSettled([tempDirectory.remove(), closePolicy?.(), tools.close()]);

  try {
    const settings = await tools.prepareLaunch(initialSettings);
    const context = { provider, binary: binary.realPath, env, settings, payer, scratch: tempDirectory.path, confined };
    const launch = await adapter.launch(context);
    writeFileSync(sentinelFile, 'llmorch');
    const unsandboxedOptions = {
      file: launch.file ?? binary.path,
      args: [...launch.args, ...(options.args ?? [])],
      cwd: launch.cwd ?? tempDirectory.path,
      env: mergeEnvironments(env, launch.env),
    };
    const { spawnOptions, close } = await applyProcessSandbox(
      setup,
      context,
      launch,
      unsandboxedOptions,
      processSandbox,
    );
    closePolicy = close;
    const secrets = [...credentials, ...(options.secrets ?? []), ...findSecrets(env), ...findSecrets(spawnOptions.env)];
    const child = await spawnOwned(spawnOptions);
    // Unless the spawn needed it, the self-test starts only now, so that it overlaps with the CLI's startup.
    const sandbox = earlyLookup ?? startSandboxLookup(setup, binary.realPath);
    return {
      child,
      context,
      secrets,
      sandbox,
      tools,
      hasTempDirectory: () => existsSync(sentinelFile),
      releaseResources,
    };
  } catch (error) {
    await releaseResources();
    throw error;
  }
}
