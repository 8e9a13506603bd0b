// Builds the root package, `llmorch`, which is what npm installs from a git URL: the command and every library in one.
import { globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, posix, relative, sep } from 'node:path';
import { build } from 'tsup';
import { runTypeScriptCompiler } from '../compile.ts';
import { commonOptions, copyAssets, createCommandBundles, findChildEntries, resolveFromSource } from './bundles.ts';
import { packages, publicSources, root } from './packages.ts';

const outDir = join(root, 'dist');
const entry = Object.fromEntries(
  Object.entries(publicSources).map(([name, source]) => [name.replace('@llmorch/', ''), source]),
);

function writeDeclarations(): void {
  const rootDir = join(root, 'packages');
  const diagnostics = runTypeScriptCompiler(Object.values(entry), {
    paths: Object.fromEntries(Object.entries(publicSources).map(([name, source]) => [name, [source]])),
    declaration: true,
    emitDeclarationOnly: true,
    noCheck: true,
    rootDir,
    outDir: join(outDir, 'types'),
  });
  if (diagnostics) throw new Error(diagnostics);
  for (const file of globSync(join(outDir, 'types/**/*.d.ts'))) {
    writeFileSync(file, readFileSync(file, 'utf8').replace(/(?<=from ['"]|import\(['"])@llmorch\//g, 'llmorch/'));
  }
  for (const [name, source] of Object.entries(entry)) {
    const declarations = posix.join('types', ...relative(rootDir, source).split(sep));
    const file = join(outDir, `${name}.d.ts`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `export * from './${posix.relative(posix.dirname(name), declarations)}';\n`);
  }
}

// pnpm runs `prepare` after every install in the workspace, where this bundle is not needed.
if (!process.env.npm_config_user_agent?.startsWith('pnpm')) {
  rmSync(outDir, { recursive: true, force: true });
  const overrides = { config: false, outDir, silent: true };
  const entries = Object.assign({}, entry, ...packages.map(({ directory }) => findChildEntries(directory)));
  await build({ ...commonOptions, ...overrides, entry: entries, esbuildPlugins: [resolveFromSource()] });
  for (const bundle of createCommandBundles('llmorch/bullmq')) await build({ ...bundle, ...overrides });
  copyAssets(outDir);
  writeDeclarations();
}
