import childProcess from 'node:child_process';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join, sep } from 'node:path';
import { guardInstructionReads } from '@llmorch/adapter-base/instructions';

const PROJECT_SETTINGS = join(sep, '.qwen', 'settings.json');
const INSTRUCTION_FILE_SUFFIX = /[/\\](\.qwen[/\\].*|QWEN|AGENTS)\.md$/;

export function restrictUntrustedProjects(): void {
  const { existsSync } = fs;
  // The CLI rewrites an outdated or invalid settings file even in an untrusted project.
  fs.existsSync = (path) => !String(path).endsWith(PROJECT_SETTINGS) && existsSync(path);
  guardInstructionReads((path) => {
    const baseDirectory = path.replace(INSTRUCTION_FILE_SUFFIX, '');
    return baseDirectory === path || baseDirectory === process.env.QWEN_HOME ? undefined : baseDirectory;
  });
  blockGitStatus();
  syncBuiltinESMExports();
}

/** The CLI runs `git status` unsandboxed for its system prompt, and git runs the repository's configured filters. */
function blockGitStatus(): void {
  for (const name of ['execFile', 'execFileSync', 'execSync'] as const) {
    const proxy = new Proxy(childProcess[name], {
      apply(original, self, args) {
        const [file, commandArgs] = args;
        const commandLine = [file, Array.isArray(commandArgs) ? commandArgs : []].flat().join(' ');
        if (/^git (.* )?status( |$)/.test(commandLine)) throw new Error('The project is not trusted.');
        return Reflect.apply(original, self, args);
      },
    });
    Object.assign(childProcess, { [name]: proxy });
  }
}
