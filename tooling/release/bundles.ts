import { cpSync, globSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { Options } from 'tsup';
import { bypassBarrels } from './bypass-barrels.ts';
import { packages, publicSources, readManifest, root } from './packages.ts';

type EsbuildPlugin = NonNullable<Options['esbuildPlugins']>[number];
type TsupPlugin = NonNullable<Options['plugins']>[number];

export const commonOptions = {
  format: 'esm',
  target: 'node26',
  removeNodeProtocol: false,
  tsconfig: join(root, 'tooling/tsconfig.base.json'),
} satisfies Options;

/** Returns a package's entry points that run in other processes. The package loads them as `../dist/NAME.js`. */
export function findChildEntries(directory: string): Record<string, string> {
  const files = globSync(
    join(directory, 'src/**/{watchdog,*-preload,opencode-plugin,fake-agent,fakes/junie/fake-junie}.ts'),
  );
  return Object.fromEntries(files.map((file) => [basename(file, '.ts'), file]));
}

/** Copies the `assets` directories of the packages in `directories`. Their code reads them as `./assets/NAME`. */
export function copyAssets(outputDirectory: string, directories = packages.map(({ directory }) => directory)): void {
  for (const assets of globSync(directories.map((directory) => join(directory, 'src/**/assets'))))
    cpSync(assets, join(outputDirectory, 'assets'), { recursive: true });
}

/** The child entry points of the command's bundle. Only tests use the testkit's fakes, so they are excluded. */
export const childEntries: Record<string, string> = Object.assign(
  {},
  ...packages.filter(({ name }) => name !== '@llmorch/testkit').map(({ directory }) => findChildEntries(directory)),
);

/**
 * Bundles the command with its dependencies, because Node takes longer to resolve and link a module than to run it.
 * The format is CommonJS, because `import` of a built-in module evaluates its lazy exports and `require` does not.
 */
export function createCommandBundles(queuePackage: string, extraEntries = {}): Options[] {
  const source = join(root, 'packages/cli/src');
  const options = { ...commonOptions, noExternal: [/./], splitting: true };
  return [
    {
      ...options,
      entry: { bin: join(source, 'bin.ts'), ...extraEntries },
      esbuildPlugins: [resolveFromSource(), bypassBarrels],
    },
    {
      ...options,
      entry: { main: join(source, 'main.ts') },
      format: 'cjs',
      // Rollup then converts the chunks to CommonJS. Unlike the default, it keeps `import()` of a user's adapter.
      treeshake: true,
      esbuildPlugins: [resolveFromSource({ '@llmorch/bullmq': queuePackage }), bypassBarrels, licenceNotices],
      plugins: [requireChunks],
    },
  ];
}

/** Resolves workspace packages to their source files. Those in `external` remain imports, of the mapped specifier. */
export function resolveFromSource(external: Record<string, string> = {}): EsbuildPlugin {
  return {
    name: 'resolve-from-source',
    setup: (build) =>
      build.onResolve({ filter: /^@llmorch\// }, ({ path }) => ({
        path: external[path] ?? publicSources[path],
        external: path in external,
        sideEffects: false,
      })),
  };
}

/** Loads lazy chunks with `require`, because `import()` of a CommonJS file starts the ESM loader and parses it twice. */
const requireChunks: TsupPlugin = {
  name: 'require-chunks',
  renderChunk: (code) => ({
    code: code
      .replace(/\bimport\((['"]\.\/[\w-]+\.cjs['"])\)/g, 'Promise.try(require, $1)')
      // Rollup would convert a sole default export to `module.exports`, but its importers read `default`.
      .replace(/^export default /m, 'export const hasNamedExport = true;\n$&'),
  }),
};

const licenceNotices: EsbuildPlugin = {
  name: 'licence-notices',
  setup: (build) =>
    build.onEnd(({ metafile, outputFiles }) => {
      const inputs = Object.keys(metafile?.inputs ?? {});
      const directories = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
      const text = [...directories].sort().map(readLicence).join('\n\n');
      const path = resolve(String(build.initialOptions.outdir), 'third-party-licences.txt');
      outputFiles?.push({ path, text, contents: Buffer.from(text), hash: '' });
    }),
};

function readLicence(directory: string): string {
  const { name, version } = readManifest(directory);
  const file = readdirSync(directory).find((fileName) => /^licen[cs]e/i.test(fileName));
  if (!file) throw new Error(`${name} has no licence file, so it cannot be bundled.`);
  return `# ${name} ${version}\n\n${readFileSync(join(directory, file), 'utf8')}`;
}
