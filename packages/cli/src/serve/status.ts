import type { Message } from '@llmorch/protocol';
import { formatDuration } from '@llmorch/report/format';
import type { ServerStatus } from '@llmorch/server/client';
import { formatTimestamp } from '../batch/format.ts';
import { type CliCommand, jsonFlag } from '../command.ts';
import { formatSection } from '../help.ts';
import type { Output } from '../output.ts';
import { createServerClient, registerAndRethrow } from './client.ts';
import { message } from './messages.ts';
import { getServerAddress, serverFlag } from './server-flag.ts';

export const status: CliCommand = {
  flags: { ...serverFlag, ...jsonFlag },
  async execute(args, output) {
    const serverStatus = await createServerClient(getServerAddress(args)).status().catch(registerAndRethrow);
    if (args.has('json')) output.writeJson({ ok: true, ...serverStatus });
    else output.writeResult(`${formatServerStatus(serverStatus, output)}\n`);
    return 0;
  },
};

function formatServerStatus({ providers, tasks }: ServerStatus, { sanitize, language }: Output): string {
  const joinParts = (...parts: (Message | string | undefined)[]) =>
    parts.flatMap((part) => (part ? sanitize(part) : [])).join(' · ');
  const providerRows = providers.map(({ name, agents, busy, pausedUntil }) => {
    const until = pausedUntil && formatTimestamp(new Date(pausedUntil), language);
    return [
      sanitize(name),
      joinParts(message('status.load', { busy, agents }), until && message('status.paused', { until })),
    ];
  });
  const taskRows = tasks.map(({ id, state, provider, activity, acceptedAt }) => {
    const activityParts = state === 'running' ? [provider, activity] : [message('status.waiting')];
    return [sanitize(id), joinParts(formatDuration(Date.now() - Date.parse(acceptedAt), language), ...activityParts)];
  });
  return [
    formatSection(sanitize(message('status.providers')), providerRows),
    formatSection(sanitize(message('status.tasks', { count: tasks.length })), taskRows),
  ].join('\n\n');
}
