import { buildProvider, chooseProviders, knownClis, loadConfig } from '@llmorch/config';
import type { Provider } from '@llmorch/protocol';
import { findSandbox } from '@llmorch/sandbox';
import { type CliCommand, jsonFlag } from './command.ts';
import { describeProvider, describeSandbox, isReady, type ProviderReport } from './doctor/describe.ts';
import { message } from './doctor/messages.ts';
import type { Output } from './output.ts';
import { providerFlag } from './task-flags.ts';

export const doctor: CliCommand = {
  flags: { ...providerFlag, deep: { help: message('flag.deep') }, ...jsonFlag },

  async execute(args, output) {
    const config = await loadConfig(args.get('config'));
    const names = args.getAll('provider');
    const isExplicitSelection = names !== undefined || config.providers !== undefined;
    const providers: Provider[] = await (isExplicitSelection
      ? chooseProviders(config, names)
      : Promise.all(knownClis.map(({ adapter }) => buildProvider({ adapter }, config))));
    const [reports, sandbox] = await Promise.all([
      diagnoseProviders(providers, args.has('deep'), output),
      findSandbox({}, ...providers.map(({ sandboxSearch }) => sandboxSearch)),
    ]);
    // Every selected provider must be ready. Without a selection, one is enough if none failed a safety check.
    const ok = isExplicitSelection
      ? reports.every(isReady)
      : reports.some(isReady) && reports.every(({ provider, checks }) => isReady({ provider, checks }));

    if (args.has('json')) {
      const toJsonEntry = (report: ProviderReport) => ({
        ok: isReady(report),
        ...report,
        checks: report.checks?.map(({ check, failure }) => ({ check, failure: failure && output.sanitize(failure) })),
        error: report.error && output.maskError(report.error),
      });
      const sandboxEntry = sandbox.available
        ? { available: true, mechanism: sandbox.mechanism, program: sandbox.program }
        : { available: false, reason: output.sanitize(sandbox.reason) };
      output.writeJson({ ok, providers: reports.map(toJsonEntry), sandbox: sandboxEntry });
    } else {
      const sections = reports.map((report) => describeProvider(report, output));
      output.writeResult(`${[...sections, output.sanitize(describeSandbox(sandbox))].join('\n\n')}\n`);
    }
    return ok ? 0 : 1;
  },
};

async function diagnoseProviders(providers: Provider[], deep: boolean, output: Output): Promise<ProviderReport[]> {
  const diagnoses = await Promise.all(
    providers.map(async (provider) => [provider.adapter, await provider.diagnose()] as const),
  );
  const reports: ProviderReport[] = [];
  for (const [adapter, report] of diagnoses) {
    // The safety checks use a dummy key, so they need no credentials.
    if (deep && report.path && report.error?.code !== 'unsupported_version') {
      output.logMessage(message('doctor.checking', { provider: report.provider }));
      const { runSafetyChecks } = await import('./doctor/deep.ts');
      reports.push({ ...report, checks: await runSafetyChecks(adapter, report.path) });
    } else reports.push(report);
  }
  return reports;
}
