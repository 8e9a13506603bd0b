import { defineMessages } from '@llmorch/protocol';
import { english } from '../messages.ts';

export const message = defineMessages({
  ...english,
  'flag.deep': 'Also run safety checks on each CLI, against a scripted model and at no cost.',
  'doctor.untested': '{version} (untested: the newest tested is {newestTested}. "llmorch doctor --deep" checks it.)',
  'doctor.sandbox': 'Sandbox: {mechanism} ({program})',
  'doctor.noSandbox': '{reason} Until then, "read" and "edit" allow only a short list of read-only commands.',
  'doctor.checking': 'Checking {provider} against a scripted model…',
  'doctor.passed': 'passed',
  'doctor.failed': 'FAILED: {detail}',
  'doctor.checks': 'Safety checks',
  'doctor.noChecks': 'none for this adapter',
  'doctor.check.answer': 'Answers',
  'doctor.check.isolation': 'Isolates tasks',
  'doctor.check.reads': 'Limits reads',
  'doctor.check.writes': 'Limits writes',
  'doctor.check.project': "Ignores a project's hooks",
  'doctor.check.commands': 'Limits commands',
  'doctor.check.resume': 'Resumes',
  'doctor.check.outage': 'Detects an outage',
});
