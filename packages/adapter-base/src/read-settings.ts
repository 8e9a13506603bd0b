import { existsSync, readFileSync, statSync } from 'node:fs';
import { createInputError, getErrorMessage, type Message } from '@llmorch/protocol';
import { describeValidationError, detectTextEncoding } from '@llmorch/runtime';
import JSON5 from 'json5';
import type * as z from 'zod';
import { message } from './messages.ts';

const MAX_SETTINGS_BYTES = 1024 * 1024;

type SettingsParser = (text: string) => unknown;

/** Parses JSON with comments. JSON5 is slow on large files, but its errors do not quote input, which may be secret. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return JSON5.parse(text);
  }
}

/** Checks for a regular file of at most 1 MiB. A project file can be a symlink to a device that never reaches EOF. */
export function isSmallFile(path: string): boolean {
  const stats = existsSync(path) ? statSync(path) : undefined;
  return stats?.isFile() === true && stats.size <= MAX_SETTINGS_BYTES;
}

export function readText(path: string): string {
  const bytes = readFileSync(path);
  return new TextDecoder(detectTextEncoding(bytes)).decode(bytes);
}

/** Reads and validates a CLI settings file. A missing file is parsed as `{}`. */
export function readSettings<Schema extends z.ZodType>(
  path: string,
  schema: Schema,
  parse?: SettingsParser,
): z.output<Schema> {
  return parseSettings(existsSync(path) ? readText(path) : '', schema, path, parse);
}

/** Throws `invalid_input` if `text` is invalid, because ignoring it would also ignore the user's endpoint. */
export function parseSettings<Schema extends z.ZodType>(
  text: string,
  schema: Schema,
  path: string,
  parse: SettingsParser = parseJson,
): z.output<Schema> {
  const createSettingsError = (detail: string | Message) =>
    createInputError(message('agent.badSettings', { path, detail }));
  let value: unknown;
  try {
    value = text.trim() ? parse(text) : {};
  } catch (cause) {
    throw createSettingsError(getErrorMessage(cause));
  }
  const { data, error } = schema.safeParse(value);
  if (error) throw createSettingsError(describeValidationError(error, value));
  return data;
}
