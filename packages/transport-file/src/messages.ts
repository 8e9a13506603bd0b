import { defineMessages } from '@llmorch/protocol';

export const message = defineMessages({
  'mailbox.failed': 'Could not use the mailbox at {path}: {detail}',
  'mailbox.closed': 'The mailbox at {path} is closed. Open it again.',
  'mailbox.badId': '{id} cannot be a message id. Use 1 to {limit} bytes of text with no slash or backslash.',
  'mailbox.badName': '{name} is not a valid shared file name. Use a relative path with no empty, "." or ".." segment.',
  'mailbox.badMessage': 'The message cannot be sent: {problem}',
  'mailbox.duplicate': 'A message with the id {id} is already in {path}. Choose another id.',
  'mailbox.symlink': '{path} is a symbolic link, which a mailbox never follows. Replace it with the file or directory.',
  'mailbox.missing': 'There is no shared file named {name}. Check the name, or write the file first.',
  'mailbox.corrupt': {
    one: 'An invalid message file was moved to {path}: {problem} Fix it and move it back, or delete it.',
    other: '{count} invalid message files were moved, the first to {path}: {problem} Fix or delete them.',
  },
  'mailbox.notFile': 'it is not a regular file.',
  'mailbox.notJson': 'it is not JSON.',
  'mailbox.tooLarge': 'it exceeds {limit} bytes. Put large content in a shared file.',
});
