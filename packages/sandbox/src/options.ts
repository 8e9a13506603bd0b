import { isAbsolute } from 'node:path';
import { type Environment, permissionLevels } from '@llmorch/protocol';
import * as z from 'zod';
import { message } from './messages.ts';

export interface ConfineOptions {
  /** Replaces the policy's `allowNetwork`. */
  readonly network?: boolean;
  /** Variables to set, or with `undefined` to remove. Their values appear in no argv. */
  readonly env?: Environment;
  /** What the CLI itself needs beside the task's paths. */
  readonly readable?: readonly string[];
  readonly writable?: readonly string[];
}

const path = z.string().refine(isAbsolute, { params: message('sandbox.relativePath') });
const paths = z.array(path).readonly().optional();
const patterns = z.array(z.string().min(1)).readonly().optional();
// `process.env` is no plain object, so it is no record to zod.
const env = z.custom<Environment>((value) => typeof value === 'object' && value !== null).optional();

export const policySchema = z.strictObject({
  cwd: path,
  permissions: z.enum(permissionLevels),
  allowNetwork: z.boolean().optional(),
  allowRead: paths,
  allowWrite: paths,
  denyRead: patterns,
  denyWrite: patterns,
  env,
});

export const confineSchema = z.strictObject({ network: z.boolean().optional(), env, readable: paths, writable: paths });

export const searchSchema = z.strictObject({ searchPath: z.string().optional(), codex: z.string().optional() });
