import { type CapsOptions, capsSchema } from '@llmorch/jobs';
import { englishTranslator, type Message, type Runner, type Translator } from '@llmorch/protocol';
import { createCallbackSchema, translatorSchema } from '@llmorch/runtime';
import * as z from 'zod';
import type { TaskResult } from './contract.ts';

export interface CommonOptions {
  /** An orchestrator. The server does not close it. */
  runner: Runner;
  /** The limits for tasks submitted over TCP or MCP. Default: read-only access to the current directory. */
  caps?: CapsOptions;
  /** The maximum number of queued and running tasks. Default: 1,000. */
  maxTasks?: number;
  /** The number of finished tasks that the history retains. Default: 10,000. */
  keepTasks?: number;
  translator?: Translator;
  onResult?(result: TaskResult): void;
  onNotice?(notice: Message): void;
}

/** The validated options, without those of the transport. */
export type ServiceOptions = Omit<z.output<typeof commonSchema>, 'caps'> & { history: string };

export const commonSchema = z.strictObject({
  runner: z.custom<Runner>((runner) => typeof Object(runner).run === 'function'),
  caps: capsSchema.prefault({}),
  maxTasks: z.int().min(1).default(1000),
  keepTasks: z.int().min(1).default(10_000),
  translator: translatorSchema.default(englishTranslator),
  onResult: createCallbackSchema<(result: TaskResult) => void>().optional(),
  onNotice: createCallbackSchema<(notice: Message) => void>().optional(),
});
