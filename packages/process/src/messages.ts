import { defineMessages } from '@llmorch/protocol';

export const message = defineMessages({
  'subject.process': 'Process options',
  'binary.notOnPath': '"{command}" is not on PATH. Install it, or set "command" to its absolute path.',
  'binary.notExecutable': '{path} does not exist or is not an executable file. Check "command".',
  'binary.notAllowed': '{path} is not an allowed binary. Add it to "allowedBinaries" if you trust it.',
  'binary.relative': '"{command}" is a relative path. Use an absolute path, or a name on PATH.',
  'binary.spawnFailed': 'Could not start {path}: {detail}',
  'scratch.failed':
    'Could not create a directory in {path}: {detail}. Free some space there, or set TMPDIR to another directory.',
});
