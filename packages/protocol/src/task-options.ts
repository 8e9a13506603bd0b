import * as z from 'zod';
import { taskTimeoutsSchema } from './duration.ts';
import { message } from './messages.ts';
import { permissionLevels } from './permissions.ts';

/** A string that is valid in a path, an argument or an environment variable. */
export const nulFreeStringSchema = z.string().refine((text) => !text.includes('\0'), { params: message('input.nul') });
export const nonEmptyStringSchema = nulFreeStringSchema.min(1);
export const nameSchema = z.string().refine((name) => /^[\w-]+$/.test(name), { params: message('input.name') });

const mcpServerSchema = z.union([
  z.strictObject({
    command: nonEmptyStringSchema,
    args: z.array(nulFreeStringSchema).optional(),
    env: z.record(z.string(), nulFreeStringSchema).optional(),
  }),
  z.strictObject({
    url: z.string().refine((url) => /^https?:\/\//.test(url) && URL.canParse(url), { params: message('input.url') }),
    headers: z.record(z.string(), nulFreeStringSchema).optional(),
  }),
]);

const needsSchema = z
  .strictObject({
    vision: z.boolean(),
    streaming: z.boolean(),
    tools: z.boolean(),
    resume: z.boolean(),
    steer: z.boolean(),
    /** The minimum context size, in tokens. */
    contextSize: z.int().min(1),
  })
  .partial();

const effortSchema = z.enum(['low', 'medium', 'high']);
const variableNameSchema = z
  .string()
  .refine((name) => /^[A-Za-z_]\w*$/.test(name), { params: message('input.variable') });

/** The JSON-serializable task options. Task lines, queue jobs and command-line flags derive from this schema. */
export const taskOptionsSchema = z
  .strictObject({
    /** The agent's working directory. Default: `process.cwd()`. */
    cwd: nonEmptyStringSchema,
    /** Default: `read`. */
    permissions: z.enum(permissionLevels),
    /** Command prefixes that get network access: `npm test` also matches `npm test -- --bail`. */
    allowCommands: z.array(nonEmptyStringSchema),
    /** Gives every command and the web tools network access, below `full`. */
    allowNetwork: z.boolean(),
    /** Additional readable and writable paths, relative to `cwd`. */
    allowRead: z.array(nonEmptyStringSchema),
    allowWrite: z.array(nonEmptyStringSchema),
    /** `false` runs `allowCommands` and `verify` with the user's privileges. */
    sandbox: z.boolean(),
    /** Secret environment variables to pass to commands. */
    passEnv: z.array(variableNameSchema),
    /** The model's reasoning effort. */
    effort: effortSchema,
    /** Fails over to the next provider if the answer is still invalid after all repairs. */
    escalate: z.boolean(),
    /** `false` allows the CLI not to store the conversation. */
    resumable: z.boolean(),
    /** `model`, or `provider:model`, which a pool of several adapters requires. */
    model: nonEmptyStringSchema,
    /** Added to the CLI's own system prompt. */
    systemPrompt: nonEmptyStringSchema,
    mcpServers: z.record(nameSchema, mcpServerSchema),
    /** The `conversationId` of an earlier reply or error. */
    resume: nonEmptyStringSchema,
    /** Enables the project's hooks, plugins, MCP servers and permission settings. */
    trustProject: z.boolean(),
    timeouts: taskTimeoutsSchema,
    /** The provider to use if it has capacity. */
    prefer: nonEmptyStringSchema,
    /** The only providers that may take the task. */
    providers: z.array(nonEmptyStringSchema).min(1),
    needs: needsSchema,
    /** Files, relative to `cwd`. Images are sent to the model; other files are listed by path in the prompt. */
    attachments: z.array(nonEmptyStringSchema),
    /** A JSON Schema that the answer must match. */
    schema: z.record(z.string(), z.unknown()),
  })
  .partial();

export type TaskOptions = z.infer<typeof taskOptionsSchema>;
export type McpServer = z.infer<typeof mcpServerSchema>;
export type Effort = z.infer<typeof effortSchema>;
export type Needs = z.infer<typeof needsSchema>;
export type JsonSchema = Record<string, unknown>;
