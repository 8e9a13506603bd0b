// The config loader imports this file, so it must not import the rest of the package.
import { isAbsolute } from 'node:path';
import { nonEmptyStringSchema, permissionLevels } from '@llmorch/protocol';
import * as z from 'zod';
import { message } from './messages.ts';

const absolutePathSchema = nonEmptyStringSchema.refine(isAbsolute, { params: message('queue.relativeFolder') });

/** The limits that this machine imposes on a task from another caller. */
export const capsSchema = z.strictObject({
  permissions: z.enum(permissionLevels).default('read'),
  /** A list, or a map from the submitter's paths to local paths. Default: the current directory. */
  folders: z
    .union([z.array(absolutePathSchema), z.record(absolutePathSchema, absolutePathSchema)])
    .optional()
    .transform((directories = [process.cwd()]) =>
      Array.isArray(directories) ? Object.fromEntries(directories.map((path) => [path, path])) : directories,
    ),
  /** Command prefixes, for `setup`, `verify`, `allowCommands` and MCP servers. */
  commands: z.array(nonEmptyStringSchema.regex(/\S/)).default([]),
  allowNetwork: z.boolean().default(false),
  /** The directories that may contain a task's `allowRead` and `allowWrite` paths. */
  allowRead: z.array(absolutePathSchema).default([]),
  allowWrite: z.array(absolutePathSchema).default([]),
  /** The secret variables that a task may request. */
  passEnv: z.array(nonEmptyStringSchema).default([]),
  /** `false` allows a task to set `sandbox: false`. */
  sandbox: z.boolean().default(true),
});

export type CapsOptions = z.input<typeof capsSchema>;
export type Caps = z.output<typeof capsSchema>;
