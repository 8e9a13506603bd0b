import * as z from 'zod';
import { MAX_TIMER_MS, type Timeouts } from './limits.ts';
import { message } from './messages.ts';

const MS_PER_UNIT: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const DURATION_PATTERN = /^(\d+(?:\.\d+)?) ?(ms|s|m|h|d)$/;

/** Milliseconds, or text such as `90s`, `10m`, `2h` or `none`. */
export type Duration = number | string;

/** Returns `NaN` for an invalid duration, and `Infinity` for `none` or more than 24 days. */
export function toMilliseconds(duration: Duration): number {
  if (duration === 'none') return Infinity;
  const [, amount, unit = ''] =
    typeof duration === 'number' ? ['', duration, 'ms'] : (DURATION_PATTERN.exec(duration) ?? []);
  const milliseconds = Number(amount) * (MS_PER_UNIT[unit] ?? NaN);
  return milliseconds > MAX_TIMER_MS ? Infinity : milliseconds;
}

export function formatDuration(milliseconds: number): string {
  const [unit, size] = Object.entries(MS_PER_UNIT).findLast(([, size]) => milliseconds % size === 0) ?? ['ms', 1];
  return `${milliseconds / size}${unit}`;
}

export const durationSchema = z
  .union([z.number(), z.string()])
  .refine((duration) => toMilliseconds(duration) > 0, { params: message('input.duration') });

/** Parses to milliseconds. */
export const durationOrZeroSchema = z
  .union([z.number(), z.string(), z.literal(Infinity)])
  .refine((duration) => toMilliseconds(duration) >= 0, { params: message('input.duration') })
  .transform(toMilliseconds);

export const timeoutsSchema = z
  .strictObject({ start: durationSchema, idle: durationSchema, tool: durationSchema, turn: durationSchema })
  .partial();

/** Adds `total`, which covers queueing and all attempts. It is not passed to providers. */
export const taskTimeoutsSchema = timeoutsSchema.extend({ total: durationSchema.optional() });

export type TimeoutOptions = z.infer<typeof taskTimeoutsSchema>;

/** Converts each defined timeout in `options` to milliseconds. */
export function toTimeouts(options: TimeoutOptions = {}): Partial<Timeouts & { total: number }> {
  const definedEntries = Object.entries(options).filter(([, duration]) => duration !== undefined);
  return Object.fromEntries(definedEntries.map(([name, duration]) => [name, toMilliseconds(duration)]));
}
