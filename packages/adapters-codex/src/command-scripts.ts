import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { quoteShellWords } from '@llmorch/adapter-base';

export type CommandScripts = ReturnType<typeof createCommandScripts>;

/**
 * An approval response cannot modify a command, but a hook can. llmorch's hook prepends a line that `exec`s a script
 * that does not exist yet. The script is written on approval, so an unwrapped command cannot run.
 */
export function createCommandScripts(tempDirectory: string) {
  const directory = join(tempDirectory, `commands-${randomBytes(6).toString('hex')}`);
  const execPrefix = `exec /bin/sh ${quoteShellWords([`${directory}/`])}`;

  return {
    /** The prepended line, without the numeric script id. */
    execPrefix,
    /** Splits `text` into the model's `command` and, if the hook prepended a line, the path of the `script` to run. */
    parseCommand(text: string): { command: string; script?: string } {
      const [line, scriptId] = (text.startsWith(execPrefix) && /^(\d+)\n/.exec(text.slice(execPrefix.length))) || [];
      if (!line || !scriptId) return { command: text };
      return { command: text.slice(execPrefix.length + line.length), script: join(directory, scriptId) };
    },
    write(script: string, text: string): void {
      if (!existsSync(directory)) mkdirSync(directory, { mode: 0o700 });
      writeFileSync(script, text, { mode: 0o600 });
    },
    [Symbol.asyncDispose]: () => rm(directory, { recursive: true, force: true }),
  };
}
