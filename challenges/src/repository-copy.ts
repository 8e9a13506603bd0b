import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Mutant } from './mutants/mutant.ts';

export const repositoryRoot = join(import.meta.dirname, '../..');

/** A temporary copy of the built packages and the challenges. Third-party dependencies are symlinked. */
export class RepositoryCopy implements Disposable {
  readonly root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'llmorch-copy-')));

  constructor() {
    for (const name of fs.readdirSync(join(repositoryRoot, 'packages')).filter((name) => name !== 'cli')) {
      this.#copyEntries(`packages/${name}`, ['package.json', 'dist']);
      this.#createSymlink(`node_modules/@llmorch/${name}`, join(this.root, 'packages', name));
    }
    this.#copyEntries('challenges', ['package.json', 'src', 'fixtures', 'programs']);
    this.#copyEntries('tooling', ['package.json', 'pinned.ts', 'real-clis.ts']);
    this.#createSymlink('tooling/agents', join(repositoryRoot, 'tooling/agents'));
  }

  /** Applies a mutant to its package, and returns an undo function. Relies only on the package's public exports. */
  applyMutant({ name, packageDirectory, exportName, entryFile = 'index.js' }: Mutant): () => void {
    const dist = join(this.root, 'packages', packageDirectory, 'dist');
    const mutantsPath = join(this.root, 'challenges/src/mutants/all.ts');
    const lines = [
      `import { mutants } from ${JSON.stringify(mutantsPath)};`,
      "import * as original from './original.js';",
      "export * from './original.js';",
      `export const ${exportName} = mutants.find(({ name }) => name === '${name}').mutate(original.${exportName});`,
    ];
    fs.renameSync(join(dist, entryFile), join(dist, 'original.js'));
    fs.writeFileSync(join(dist, entryFile), exportName ? lines.join('\n') : '');
    return () => fs.renameSync(join(dist, 'original.js'), join(dist, entryFile));
  }

  /** Replaces `from` with `to` in `directory`. Returns an undo function, or `undefined` unless `from` occurs once. */
  replaceText(directory: string, from: string, to: string): (() => void) | undefined {
    const matches = fs
      .readdirSync(join(this.root, directory))
      .filter((name) => /\.[jt]s$/.test(name))
      .map((name) => join(this.root, directory, name))
      .map((path) => ({ path, parts: fs.readFileSync(path, 'utf8').split(from) }))
      .filter(({ parts }) => parts.length > 1);
    const [match] = matches;
    if (matches.length !== 1 || match?.parts.length !== 2) return undefined;
    fs.writeFileSync(match.path, match.parts.join(to));
    return () => fs.writeFileSync(match.path, match.parts.join(from));
  }

  [Symbol.dispose](): void {
    fs.rmSync(this.root, { recursive: true, force: true });
  }

  #copyEntries(directory: string, names: string[]): void {
    const shouldCopy = (path: string) => !path.endsWith('dist/types');
    for (const name of names) {
      fs.cpSync(join(repositoryRoot, directory, name), join(this.root, directory, name), {
        recursive: true,
        filter: shouldCopy,
      });
    }
    const modules = join(directory, 'node_modules');
    if (!fs.existsSync(join(repositoryRoot, modules))) return;
    for (const name of fs.readdirSync(join(repositoryRoot, modules)).filter((name) => name !== '@llmorch')) {
      this.#createSymlink(join(modules, name), join(repositoryRoot, modules, name));
    }
  }

  #createSymlink(path: string, target: string): void {
    fs.mkdirSync(dirname(join(this.root, path)), { recursive: true });
    fs.symlinkSync(target, join(this.root, path));
  }
}
