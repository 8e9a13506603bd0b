import { defineMessages } from '@llmorch/protocol';

export const message = defineMessages({
  'subject.pool': 'Pool options',
  'subject.close': 'Options of close()',
  'option.provider': "must be a provider: call an adapter's factory, and pass what it returns.",
  'pool.duplicateProvider': 'Two providers are named "{provider}". Give each a unique "name".',
  'pool.unknownProvider': 'No provider is named "{provider}". The providers are: {providers}.',
  'pool.noMatch': 'No provider matches this task. {reasons}',
  'pool.reasons': '{first} {rest}',
  'pool.contextTooSmall': '{provider} has a context of {size} tokens, and the task needs {needed}.',
  'pool.contextUnknown': 'The context size of {provider} is not known. Set its "metadata.contextSize".',
  'pool.queueFull': 'The queue is full, at {limit} tasks. Submit fewer concurrently, or raise "maxQueued".',
  'pool.badSelection': 'The selector must return one of the candidates passed to it.',
  'pool.noSlot': '{provider} already has its {limit} agents. Raise its "maxConcurrent".',
  'pool.registered': 'This agent is already in the pool.',
});
