import { startServer } from '@llmorch/server';
import type { CliCommand } from '../command.ts';
import { onDaemonInterrupt } from '../interrupts.ts';
import { message } from './messages.ts';
import { openServerContext, serverContextFlags } from './server-context.ts';

export const serve: CliCommand = {
  flags: { listen: { help: message('flag.listen'), value: 'HOST:PORT' }, ...serverContextFlags },
  async execute(args, output) {
    const token = process.env.LLMORCH_TOKEN;
    // Delete the token so that no agent or command can inherit it, even through `passEnv`.
    delete process.env.LLMORCH_TOKEN;
    await using context = await openServerContext(args, output);
    const { options, hosts } = context;
    await using server = await startServer({ ...options, hosts, listen: args.get('listen'), token });
    const interrupted = new Promise<void>((resolve) => onDaemonInterrupt(resolve));

    const { socket, url, history, caps } = server;
    const providers = options.runner.providers.map(({ name }) => name).join(', ');
    output.logMessage(message('serve.socket', { providers, socket, history }));
    const folders = Object.values(caps.folders).join(', ');
    if (url) output.logMessage(message('serve.tcp', { url, permissions: caps.permissions, folders }));
    await interrupted;
    output.logMessage(message('serve.draining'));
    await server.close({ deadline: 'none' });
    return 0;
  },
};
