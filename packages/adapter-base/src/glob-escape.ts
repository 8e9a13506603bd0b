/** Returns whether `glob` can match paths outside the search directory, as `../*`, `/etc/*` and `{a,..}/b` can. */
export function canGlobEscapeDirectory(glob: string): boolean {
  return /\.\.|(^|[{,])[/\\]/.test(glob);
}
