export type { Box, Claim } from './box.ts';
export { type Mailbox, type MailboxOptions, openMailbox } from './mailbox.ts';
export type { MailboxMessage, NewMessage, SharedFile } from './message-file.ts';
export type { SharedContent, SharedDirectory } from './shared.ts';
