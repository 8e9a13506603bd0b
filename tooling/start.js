// `npm start`: builds the packages, then runs the CLI with the arguments, or the demo if there are none.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const root = new URL('..', import.meta.url);
const { packageManager } = JSON.parse(readFileSync(new URL('package.json', root), 'utf8'));

process.stderr.write('Installing and building changed packages…\n');
const build = spawnSync('npx', ['-y', packageManager, 'run', 'do:bundle'], {
  cwd: root,
  stdio: ['ignore', 'pipe', 'pipe'],
});
if (build.status !== 0) {
  process.stderr.write(build.error ? `${build.error.message}\n` : `${build.stdout}${build.stderr}`);
  process.exit(1);
}

if (process.argv.length > 2) {
  // npm sets the working directory to the repository root. `INIT_CWD` is the directory where it was invoked.
  process.chdir(process.env.INIT_CWD ?? '.');
  await import('../packages/cli/dist/bin.js');
} else {
  await import('./demo/main.ts');
}
