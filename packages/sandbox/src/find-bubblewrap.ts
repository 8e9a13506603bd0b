import { dirname, join } from 'node:path';
import { listChildren } from '@llmorch/permissions';
import { findBinary } from '@llmorch/process';

/** The `bwrap` on PATH, or else the one that comes with Codex. */
export function findBubblewrap(searchPath: string, codex?: string): string | undefined {
  const programs = [codex, 'codex'].flatMap((command) => (command && findBinary(command, searchPath)?.realPath) || []);
  const places = ['bwrap', ...programs.flatMap(resourceFolders).map((folder) => join(folder, 'bwrap'))];
  return places.map((place) => findBinary(place, searchPath)?.realPath).find(Boolean);
}

function resourceFolders(codex: string): string[] {
  const installation = dirname(dirname(codex));
  // npm puts the package for this platform inside Codex's own, or beside it.
  const packages = [join(installation, 'node_modules/@openai'), dirname(installation)].map((scope) =>
    join(scope, `codex-linux-${process.arch}`),
  );
  const vendored = [...packages, installation].flatMap((folder) => listChildren(join(folder, 'vendor')));
  return [...vendored, installation, dirname(codex)].map((folder) => join(folder, 'codex-resources'));
}
