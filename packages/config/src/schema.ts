import { capsSchema } from '@llmorch/jobs/caps-schema';
import { nonEmptyStringSchema, providerOptionsSchema, taskTimeoutsSchema } from '@llmorch/protocol';
import * as z from 'zod';

// Loose, because an adapter may define additional options. Its factory rejects unknown keys.
const providerSchema = z.looseObject({ adapter: nonEmptyStringSchema, ...providerOptionsSchema.shape });

export const configSchema = z
  .strictObject({
    /** The JSON Schema URL, used only by editors. */
    $schema: z.string(),
    selector: z.enum(['round-robin', 'preference', 'least-busy']),
    allowedBinaries: z.array(nonEmptyStringSchema),
    timeouts: taskTimeoutsSchema,
    providers: z
      .array(z.union([providerSchema, nonEmptyStringSchema.transform((adapter): ProviderEntry => ({ adapter }))]))
      .min(1),
    worker: capsSchema,
    server: capsSchema.extend({ hosts: z.array(nonEmptyStringSchema).optional() }),
  })
  .partial();

export type ProviderEntry = z.infer<typeof providerSchema>;

export type Config = z.infer<typeof configSchema> & {
  /** The path of the loaded file, or the default path if no file exists. */
  readonly file: string;
};
