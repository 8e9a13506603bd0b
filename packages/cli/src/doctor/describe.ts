import type { Diagnosis, Message } from '@llmorch/protocol';
import type { NoSandbox, Sandbox } from '@llmorch/sandbox';
import type { EssentialResult } from '@llmorch/testkit';
import { formatSection } from '../help.ts';
import type { Output } from '../output.ts';
import { message } from './messages.ts';

export interface ProviderReport extends Diagnosis {
  /** Set only with `--deep`. */
  readonly checks?: readonly EssentialResult[];
}

type ReportRow = readonly [label: Message, value: Message | string | undefined];

export function isReady({ error, checks = [] }: ProviderReport): boolean {
  return error === undefined && checks.every(({ failure }) => failure === undefined);
}

/** Formats one provider's section of the `doctor` output. */
export function describeProvider(report: ProviderReport, { sanitize }: Output): string {
  const { provider, path, version, newestTested, starts, loggedIn, payer, error, checks } = report;
  const describeBoolean = (value?: boolean) =>
    value === undefined ? undefined : message(value ? 'doctor.yes' : 'doctor.no');
  const versionText = version && newestTested ? message('doctor.untested', { version, newestTested }) : version;
  const credentials =
    payer?.kind === 'key' ? message('doctor.key', { variable: payer.variable }) : message('doctor.login');
  const rows: ReportRow[] = [
    [message('doctor.path'), path],
    [message('doctor.version'), versionText],
    [message('doctor.starts'), describeBoolean(starts)],
    [message('doctor.loggedIn'), describeBoolean(loggedIn)],
    [message('doctor.payer'), payer && credentials],
    ...(checks ? describeChecks(checks) : []),
    [message('doctor.remedy'), error?.wording],
  ];
  const heading = sanitize(message(isReady(report) ? 'doctor.ready' : 'doctor.notReady', { provider }));
  const cells = rows.flatMap(([label, value]) => (value ? [[sanitize(label), sanitize(value)]] : []));
  return formatSection(heading, cells);
}

export function describeSandbox(sandbox: Sandbox | NoSandbox): Message {
  return sandbox.available
    ? message('doctor.sandbox', { mechanism: sandbox.mechanism, program: sandbox.program })
    : message('doctor.noSandbox', { reason: sandbox.reason });
}

function describeChecks(checks: readonly EssentialResult[]): ReportRow[] {
  if (checks.length === 0) return [[message('doctor.checks'), message('doctor.noChecks')]];
  return checks.map(({ check, failure }) => [
    message(`doctor.check.${check}`),
    failure === undefined ? message('doctor.passed') : message('doctor.failed', { detail: failure }),
  ]);
}
