/** Returns this user's server socket directory. The path is fixed, so clients can find it and sandboxes can hide it. */
export const getSocketDirectory = (): string => `/tmp/llmorch-sockets-${process.getuid?.()}`;
