import { defineMessages } from '@llmorch/protocol';

export const message = defineMessages({
  'wire.lineTooLong': 'The peer wrote a line of more than {limit} bytes.',
  'wire.closed': 'The pipe is closed.',
  'wire.timeout': 'No message arrived within {duration}.',
});
