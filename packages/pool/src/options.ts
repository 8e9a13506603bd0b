import type { Breaker, Clock, Duration, LifecycleEvent, Provider } from '@llmorch/protocol';
import { createInputError, durationOrZeroSchema, durationSchema, limits, toMilliseconds } from '@llmorch/protocol';
import { createCallbackSchema, parseInput, rejectUnknownKeys, systemClock } from '@llmorch/runtime';
import * as z from 'zod';
import type { CloseOptions, LeaseRequest } from './contract.ts';
import { message } from './messages.ts';
import { roundRobin, type Selector } from './selectors.ts';

export interface PoolLimits {
  /** The maximum number of concurrent leases across all providers. Default: only the per-provider limits apply. */
  maxConcurrent?: number;
  /** The maximum number of queued requests. Default: 100,000. */
  maxQueued?: number;
  /** The number of agents per provider that are exempt from `idleTimeout`. Default: 0. */
  minWarm?: number;
  /** How long an agent may be idle before it is stopped. Default: 5 minutes. */
  idleTimeout?: Duration;
  /** The maximum time that an agent start waits for the provider's previous start to finish. Default: 100 ms. */
  stagger?: Duration;
  /** The thresholds for replacing an agent. A provider's lower values take precedence. Default: 500 tasks, 2 GiB. */
  recycle?: { afterTasks?: number; aboveBytes?: number };
}

export interface PoolOptions extends PoolLimits {
  providers: readonly Provider[];
  /** Default: `roundRobin()`. */
  selector?: Selector;
  /** Creates the breaker for each provider and agent slot. If omitted, providers are never paused. */
  createBreaker?: (options: { clock: Clock; onChange: () => void }) => Breaker;
  onEvent?: (event: LifecycleEvent) => void;
  clock?: Clock;
}

const providerSchema = z.custom<Provider>((value) => typeof Object(value).start === 'function', {
  params: message('option.provider'),
});
const positiveIntegerSchema = z.int().min(1);

const optionsSchema = z.strictObject({
  providers: z.array(providerSchema).min(1),
  selector: createCallbackSchema<Selector>().default(roundRobin),
  createBreaker: createCallbackSchema<NonNullable<PoolOptions['createBreaker']>>().optional(),
  onEvent: createCallbackSchema<NonNullable<PoolOptions['onEvent']>>().optional(),
  clock: z.custom<Clock>().default(() => systemClock),
  maxConcurrent: positiveIntegerSchema.default(Infinity),
  maxQueued: z.int().min(0).default(limits.queuedTasks),
  minWarm: z.int().min(0).default(0),
  idleTimeout: durationSchema.default('5m').transform(toMilliseconds),
  stagger: durationOrZeroSchema.default(100),
  recycle: z
    .strictObject({
      afterTasks: positiveIntegerSchema.default(500),
      aboveBytes: positiveIntegerSchema.default(2 * 1024 ** 3),
    })
    .prefault({}),
});

export type PoolConfig = z.output<typeof optionsSchema>;

export function parsePoolOptions(options: PoolOptions): PoolConfig {
  const config = parseInput(optionsSchema, options, message('subject.pool'));
  const names = config.providers.map(({ name }) => name);
  const duplicateName = names.find((name, index) => names.indexOf(name) !== index);
  if (duplicateName) throw createInputError(message('pool.duplicateProvider', { provider: duplicateName }));
  return config;
}

const REQUEST_FIELDS: Record<keyof LeaseRequest, true> = {
  settings: true,
  needs: true,
  providers: true,
  inOrder: true,
  prefer: true,
  signal: true,
  retry: true,
  deferred: true,
  exclusive: true,
  failedOn: true,
  attributeError: true,
  onPause: true,
};

export const validateRequest = (request: LeaseRequest) => rejectUnknownKeys(request, REQUEST_FIELDS, 'LeaseRequest');

const closeSchema = z.strictObject({ deadline: durationOrZeroSchema.default(0) });

/** Validates the options of `close`, and returns `deadline` in milliseconds. */
export function parseCloseTimeout(options: CloseOptions = {}): number {
  return parseInput(closeSchema, options, message('subject.close')).deadline;
}
