// Installs the releases for releases.versions.test.ts. LLMORCH_TEST_VERSIONS=all adds the `past` versions.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compareVersions } from '@llmorch/adapter-base';
import { execa } from 'execa';
import { z } from 'zod';
import { pinnedBin } from '../pinned.ts';
import { realClis } from '../real-clis.ts';
import { cliPackages, getMinSupportedVersion, installDirectory, matrixFile, type Release } from './releases.ts';

const PLATFORM = `-${process.platform}-${process.arch}`;
const PRERELEASE = /^[\d.]+-(alpha|beta|rc|next|preview|nightly)\b/;
const OTHER_PLATFORM = /-(linux|darwin|win32)-/;
const packageInfoSchema = z.object({ versions: z.array(z.string()), 'dist-tags': z.object({ latest: z.string() }) });
const pinnedVersions = JSON.parse(
  readFileSync(new URL('../agents/package.json', import.meta.url), 'utf8'),
).dependencies;

async function installReleases(cli: (typeof realClis)[number]): Promise<Release[]> {
  const { name, command, past } = cliPackages[cli.name];
  const { stdout } = await execa('npm', ['view', name, 'versions', 'dist-tags', '--json']);
  const { versions, 'dist-tags': tags } = packageInfoSchema.parse(JSON.parse(stdout));
  // Codex publishes each platform's binary as a separate version, and some prereleases exist only in that form.
  const availableVersions = versions
    .map((candidate) => candidate.replace(PLATFORM, ''))
    .filter((candidate) => !OTHER_PLATFORM.test(candidate));
  const minVersion = await getMinSupportedVersion(cli);
  const listVersionsFrom = (lowerBound: string) =>
    availableVersions.filter((candidate) => compareVersions(candidate, lowerBound) >= 0).sort(compareVersions);
  const versionsByRole: [role: string, version: string | undefined][] = [
    ['oldest', listVersionsFrom(minVersion).find((candidate) => !candidate.includes('-'))],
    ['pinned', pinnedVersions[name]],
    ['latest', tags.latest],
    ['prerelease', listVersionsFrom(tags.latest).findLast((candidate) => PRERELEASE.test(candidate))],
  ];
  const selectedVersions = [
    ...versionsByRole.flatMap(([, candidate]) => candidate ?? []),
    ...(process.env.LLMORCH_TEST_VERSIONS === 'all' ? past : []),
  ];

  const releases: Release[] = [];
  for (const version of [...new Set(selectedVersions)].sort(compareVersions)) {
    const roles = versionsByRole.flatMap(([role, candidate]) => (candidate === version ? [role] : []));
    const spec = versions.includes(version) ? version : version + PLATFORM;
    const bin = version === pinnedVersions[name] ? pinnedBin : await installPackage(`${cli.name}@${spec}`, name, spec);
    releases.push({ cli: cli.name, version, roles, command: join(bin, command) });
  }
  return releases;
}

/** Installs `name@spec` if necessary, and returns the directory that contains its executable. */
async function installPackage(directoryName: string, name: string, spec: string): Promise<string> {
  const cwd = join(installDirectory, directoryName);
  const modules = join(cwd, 'node_modules');
  // npm writes this file last, so it marks a complete installation.
  if (!existsSync(join(modules, '.package-lock.json'))) {
    process.stderr.write(`Installing ${name}@${spec}…\n`);
    mkdirSync(cwd, { recursive: true });
    writeFileSync(join(cwd, 'package.json'), JSON.stringify({ private: true, dependencies: { [name]: spec } }));
    await execa('npm', ['install', '--prefix', cwd, '--no-audit', '--no-fund', '--engine-strict=false']);
  }
  if (!spec.endsWith(PLATFORM)) return join(modules, '.bin');
  const vendor = join(modules, name, 'vendor');
  return join(vendor, ...readdirSync(vendor), 'bin');
}

const matrix = (await Promise.all(realClis.map(installReleases))).flat();
mkdirSync(installDirectory, { recursive: true });
writeFileSync(matrixFile, JSON.stringify(matrix));
