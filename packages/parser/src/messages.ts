import { defineMessages } from '@llmorch/protocol';

export const message = defineMessages({
  'parser.notText': 'Only text can be parsed. Pass a string, such as the "text" of a reply.',
  'parser.empty': 'There is nothing to parse: the text is empty.',
  'parser.tooLarge': 'The text is too large to parse: more than {limit} bytes. Request a shorter answer.',
});
