import type { Refusal } from '../script.ts';
import { getEpochSecondsAfter } from './api.ts';
import recorded from './service-errors.json' with { type: 'json' };

/** A recorded error response of a model service, and its expected classification. */
export interface ServiceError extends Refusal {
  /** The acceptable llmorch error codes. */
  readonly codes: readonly string[];
  /** Seconds until the limit resets, if the response specifies it. */
  readonly resetsIn?: number;
  /** The CLIs that can receive this error, as `cli` or `cli:credential-source`. */
  readonly through: readonly string[];
  readonly source: string;
}

export const serviceErrors: Readonly<Record<string, ServiceError>> = recorded;

/** Matches placeholders such as `{{epoch+60}}`: 60 seconds from now, in the `epoch` format. */
const TIME_PLACEHOLDER = /"\{\{epoch\+(\d+)\}\}"|\{\{(\w+)\+(\d+)\}\}/g;
const TIME_FORMATS: Readonly<Record<string, (epochSeconds: number) => string>> = {
  epochms: (seconds) => `${seconds}000`,
  iso: (seconds) => new Date(seconds * 1000).toISOString(),
  minute: (seconds) => new Date((seconds + 59) * 1000).toISOString().slice(0, 16).replace('T', ' at '),
};

/** Returns the recorded error named `error`, with timestamps relative to now. An object is returned unchanged. */
export function toReply(error: string | Refusal): Refusal {
  return typeof error === 'string' ? expandTimePlaceholders(getRecordedJson(error)) : error;
}

/** Returns the recorded error `name`, with its retry delay replaced by `seconds`. */
export function createReplyWithDelay(name: string, seconds: number): Refusal {
  const json = getRecordedJson(name).replace(/\+\d+(?=\}\})/g, `+${Math.ceil(seconds)}`);
  return expandTimePlaceholders(json.replace(/\b[\d.]+s\b/g, `${seconds}s`));
}

function getRecordedJson(name: string): string {
  if (!Object.hasOwn(serviceErrors, name)) throw new Error(`"${name}" is not in serviceErrors.`);
  return JSON.stringify(serviceErrors[name]);
}

function expandTimePlaceholders(json: string): Refusal {
  const expandedJson = json.replace(
    TIME_PLACEHOLDER,
    (placeholder, epoch: string | undefined, format: string, seconds: string) =>
      epoch
        ? String(getEpochSecondsAfter(Number(epoch)))
        : (TIME_FORMATS[format]?.(getEpochSecondsAfter(Number(seconds))) ?? placeholder),
  );
  const { status, headers, body }: Refusal = JSON.parse(expandedJson);
  return { status, headers, body };
}
