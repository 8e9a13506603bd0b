import { defineMessages } from '@llmorch/protocol';

export const message = defineMessages({
  'pipe.undeclared':
    '{provider} does not declare support for "{option}". If its executable supports it, add it to "supports". Otherwise remove the option.',
  'pipe.relativeArgument':
    '{provider} starts in the task\'s directory, so the argument "{argument}" resolves to a file there. Use an absolute path in "args".',
  'pipe.missingMessage':
    'The mailbox has no message {id}, to which the pipe refers. Write the message before the line.',
  'pipe.artifactsNotSaved':
    'Could not save the artifacts in {path}: {detail}. Check "artifactsDir" and the free space.',
  'pipe.noMailbox':
    'LLMORCH_MAILBOX is not set. Start this program through a "pipe" provider, or set it to a directory.',
});
