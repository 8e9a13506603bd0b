import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Options } from 'tsup';
import { publicSources } from './packages.ts';

const NAMED_IMPORT = /^import \{([^}]*)\} from '(@llmorch\/[\w/-]+)';/gm;
const RE_EXPORT = /^export \{([^}]*)\} from '([^']+)';/gm;

const splitNames = (list: string) => list.split(',').flatMap((name) => name.trim() || []);

/**
 * Rewrites each named import of a workspace package to the file that defines the name. Otherwise esbuild puts all that
 * an `index.ts` re-exports into the chunks of every importer, and `llmorch --help` would load zod and execa.
 */
export const bypassBarrels: NonNullable<Options['esbuildPlugins']>[number] = {
  name: 'bypass-barrels',
  setup: (build) =>
    build.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      loader: 'ts',
      contents: readFileSync(path, 'utf8').replace(NAMED_IMPORT, (_statement, list: string, specifier: string) =>
        splitNames(list)
          .filter((binding) => !binding.startsWith('type '))
          .map((binding) => `import { ${binding} } from ${JSON.stringify(findDefinition(specifier, binding))};`)
          .join(''),
      ),
    })),
};

/** Returns the file from which the package `specifier` re-exports `binding`, or else `specifier`. */
function findDefinition(specifier: string, binding: string): string {
  const barrel = String(publicSources[specifier]);
  const [name = ''] = binding.split(' as ');
  for (const [, list = '', source = ''] of readFileSync(barrel, 'utf8').matchAll(RE_EXPORT)) {
    if (splitNames(list).includes(name))
      return source in publicSources ? findDefinition(source, name) : resolve(barrel, '..', source);
  }
  return specifier;
}
