import * as z from 'zod';
import { timeoutsSchema } from './duration.ts';
import { nameSchema, nonEmptyStringSchema, nulFreeStringSchema } from './task-options.ts';

const priceSchema = z.number().min(0);

const metadataSchema = z
  .strictObject({
    /** In tokens. Overrides the adapter's value. */
    contextSize: z.int().min(1),
    /** A caller-defined rank, for selectors. */
    score: z.number(),
    /** Dollars per million tokens, for budgets on a provider that reports no cost. */
    prices: z.strictObject({ input: priceSchema, output: priceSchema, cachedInput: priceSchema.optional() }),
  })
  .partial();

/** The options that every adapter's factory takes. */
export const providerOptionsSchema = z
  .strictObject({
    /** Default: the adapter's name. Two accounts of one CLI need two names. */
    name: nameSchema,
    /** A name on PATH or an absolute path. Anything but the adapter's own command must be in `allowedBinaries`. */
    command: nonEmptyStringSchema,
    /** Added to the adapter's own arguments. */
    args: z.array(nulFreeStringSchema),
    /** Added to the environment that the agent inherits. */
    env: z.record(z.string(), nulFreeStringSchema),
    /** `false` passes only `env`, and no variable of the parent process. */
    inheritEnv: z.boolean(),
    /** `api-key` uses an inherited API key even if the CLI has stored credentials. */
    auth: z.enum(['login-first', 'api-key']),
    model: nonEmptyStringSchema,
    /** The maximum number of concurrent tasks. Default: 4. */
    maxConcurrent: z.int().min(1),
    allowedBinaries: z.array(nonEmptyStringSchema),
    timeouts: timeoutsSchema,
    /** Additional values to mask. */
    secrets: z.array(nonEmptyStringSchema),
    metadata: metadataSchema,
  })
  .partial();

export type ProviderOptions = z.infer<typeof providerOptionsSchema>;
export type ModelMetadata = z.infer<typeof metadataSchema>;
