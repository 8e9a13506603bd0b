import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';

/** Imports the prototype of a lazily loaded class, which the CLI bundles in a chunk named after `moduleName`. */
export async function importPrototype<T>(entryPoint: string, moduleName: string, className: string): Promise<T> {
  const chunksDirectory = join(dirname(entryPoint), 'chunks');
  const chunkPattern = new RegExp(`^${moduleName}-[A-Z\\d]+\\.js$`);
  for (const chunk of readdirSync(chunksDirectory).filter((fileName) => chunkPattern.test(fileName))) {
    const { [className]: exportedClass } = await import(pathToFileURL(join(chunksDirectory, chunk)).href);
    if (exportedClass) return exportedClass.prototype;
  }
  throw new Error(`No "${moduleName}" chunk exports ${className}.`);
}
