import { defineMessages } from '@llmorch/protocol';

export const message = defineMessages({
  'queue.badUrl': 'The queue must be a URL such as redis://HOST:6379 or rediss://HOST:6379/0.',
  'queue.unreachable': 'Cannot connect to Redis at {host}: {detail}. Check the URL, and that Redis is running.',
  'queue.lost': 'Lost the connection to Redis at {host}. Running tasks continue, and the others wait for reconnection.',
  'queue.back': 'Reconnected to Redis at {host}.',
  'queue.noWorkers':
    'No worker is serving this queue yet. Tasks wait until "llmorch worker" is started with the same --queue.',
  'queue.secret':
    'the task contains a key or a password, which must not be sent through the queue. Remove it, or run the batch without --queue.',
  'queue.job': 'The job (are the submitter and this worker the same version?)',
  'queue.abandoned':
    'Several workers crashed while running this task ({detail}). Check their logs, then run the batch again.',
  'queue.halfEdited':
    'The worker disconnected while the task had write access to its directory, so the task was not retried. Check that directory.',
  'queue.workerLeft': 'The worker was stopped while it ran this task.',
  'queue.undelivered': 'The result of {id} could not be delivered, so the task may run again: {detail}',
  'queue.unsound': 'This worker accepts no tasks until its machine is healthy. {reason}',
  'queue.sound': 'This worker is accepting tasks again.',
});
