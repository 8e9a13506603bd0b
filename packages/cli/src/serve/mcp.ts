import { serveMcp } from '@llmorch/server/mcp';
import type { CliCommand } from '../command.ts';
import { onInterrupt } from '../interrupts.ts';
import { openServerContext, serverContextFlags } from './server-context.ts';

export const mcp: CliCommand = {
  flags: serverContextFlags,
  async execute(args, output) {
    await using context = await openServerContext(args, output);
    const disconnected = new Promise<void>((resolve) => {
      onInterrupt(resolve);
      process.stdin.once('end', resolve).once('close', resolve);
    });
    await using _server = await serveMcp(context.options);
    await disconnected;
    return 0;
  },
};
