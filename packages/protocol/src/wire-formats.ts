import * as z from 'zod';

const timestamp = z.iso.datetime({ offset: true }).regex(/T\d\d:\d\d:\d\d/);
const metadata = z.record(z.string(), z.string());
const text = z.string().nullish();

/** One line of the pipe format. Other writers use `null` for empty fields, and may add keys and types. */
export const pipeMessageSchema = z.object({
  type: z.string(),
  content: text,
  image_path: text,
  actions: z
    .array(z.object({ type: z.string(), target: text, value: text, confidence: z.number().nullish() }))
    .nullish(),
  error: text,
  metadata: metadata.nullish(),
  timestamp: timestamp.nullish(),
  request_id: text,
});

/** One file of the mailbox format. */
export const mailboxFileSchema = z.object({
  id: text,
  type: text,
  content: text,
  attachments: z.array(z.object({ path: text, mime_type: text, name: text, size: z.int().nullish() })).nullish(),
  metadata: metadata.nullish(),
  created_at: timestamp.nullish(),
});

export type PipeMessage = z.infer<typeof pipeMessageSchema>;
export type MailboxFile = z.infer<typeof mailboxFileSchema>;
