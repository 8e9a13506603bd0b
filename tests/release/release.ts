import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { usePinnedAgents } from '../../tooling/real-clis.ts';
import { packages, readManifest } from '../../tooling/release/packages.ts';
import {
  compileAndRun,
  createSingleTaskSource,
  expectCommandToWork,
  expectLibrariesToWork,
  expectOtherCommandsToWork,
  getQueueUrlError,
  listInstalledPackages,
} from './consumer-project.ts';
import { startRegistry } from './registry.ts';
import {
  copyCheckout,
  createCommandRunner,
  createProjectWithPackages,
  createTestDirectory,
  getToolPath,
} from './temp-projects.ts';

usePinnedAgents();
const checkoutCopy = await copyCheckout();
const gitUrl = `git+${pathToFileURL(await copyCheckout())}`;
const runInCheckout = createCommandRunner(checkoutCopy);
const packageNames = packages.map(({ directory }) => basename(directory));
const readVersion = (name: string) => readManifest(join(checkoutCopy, 'packages', name)).version;
const getTarballPath = (name: string) => join(checkoutCopy, 'tarballs', `llmorch-${name}-${readVersion(name)}.tgz`);
const OTEL = '@opentelemetry/api@1.9';

let packPromise: Promise<unknown> | undefined;
const ensureTarballs = () => {
  // Bumps versions before packing, so that the first release can reuse this build.
  packPromise ??= runInCheckout('npm', 'run', 'release:version').then(() => runInCheckout('npm', 'run', 'tarballs'));
  return packPromise;
};

describe.concurrent('installation', () => {
  it('from a git URL provides the CLI, the libraries and their type declarations', async () => {
    const project = await createProjectWithPackages([gitUrl, OTEL]);
    await expectCommandToWork(project, 'codex', 'qwen-code');
    await expectOtherCommandsToWork(project);
    await expectLibrariesToWork(project, 'llmorch');
    expect(await getQueueUrlError(project)).toContain('redis://');
  });

  it('from all tarballs provides the CLI, the libraries and their type declarations', async () => {
    await ensureTarballs();
    expect(readdirSync(join(checkoutCopy, 'tarballs'))).toHaveLength(packageNames.length);
    const project = await createProjectWithPackages([...packageNames.map(getTarballPath), OTEL]);
    await expectCommandToWork(project, 'claude-code');
    await expectLibrariesToWork(project, '@llmorch');
    expect(await getQueueUrlError(project)).toContain('redis://');
  });

  it('of only the CLI tarball adds no dependencies, and includes the scripts that run inside agent CLIs', async () => {
    await ensureTarballs();
    const project = await createProjectWithPackages([getTarballPath('cli')]);
    expect(readdirSync(join(project, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['@llmorch']);
    expect(listInstalledPackages(project)).toEqual(['cli']);
    await expectCommandToWork(project, 'opencode', 'qwen-code', 'gemini');
    await expectOtherCommandsToWork(project);
    expect(await getQueueUrlError(project)).toContain('@llmorch/bullmq');
    const licences = readFileSync(join(project, 'node_modules/@llmorch/cli/dist/third-party-licences.txt'), 'utf8');
    expect(licences).toMatch(/^# zod [\d.]+\n\nMIT License/m);
  });

  it.each(packageNames)('%s passes publint and attw', async (name) => {
    await ensureTarballs();
    await runInCheckout(getToolPath('publint'), 'run', getTarballPath(name), '--strict');
    if (name !== 'cli')
      await runInCheckout(getToolPath('attw'), getTarballPath(name), '--profile', 'esm-only', '--no-definitely-typed');
  });
});

const installCases = [
  {
    requested: ['pool'],
    expectedPackages: ['pool', 'protocol', 'runtime'],
    expectedStdout: '1',
    source: `
      import { createPool } from '@llmorch/pool';
      import type { Agent, Provider } from '@llmorch/protocol';

      const agent = { reusable: true, ended: new Promise(() => {}), stop: async () => {} } as Agent;
      const facts = { name: 'a', capabilities: {}, metadata: {}, maxConcurrent: 1, conversationsPerAgent: 1 };
      const provider = { ...facts, objection() {}, agentKey: () => '', start: async () => agent } as unknown as Provider;
      const pool = createPool({ providers: [provider] });
      const lease = await pool.acquire({
        settings: { cwd: '.', permissions: 'read', allowCommands: [], mcpServers: {}, trustProject: false, timeouts: {} },
      });
      console.log(pool.snapshot().providers[0]?.busy);
      lease.release();
      await pool.close();`,
  },
  {
    requested: ['breaker'],
    expectedPackages: ['breaker', 'protocol', 'runtime'],
    expectedStdout: 'open',
    source: `
      import { createBreaker } from '@llmorch/breaker';

      const breaker = createBreaker({ failures: 1 });
      await Promise.reject(new Error('down')).catch(breaker.admit()?.fail);
      console.log(breaker.state);`,
  },
  {
    requested: ['transport-file'],
    expectedPackages: ['protocol', 'runtime', 'transport-file'],
    expectedStdout: 'hello',
    source: `
      import { openMailbox } from '@llmorch/transport-file';

      const mailbox = await openMailbox('./session');
      await mailbox.inbox.send({ type: 'instruction', content: 'hello' });
      console.log((await mailbox.inbox.claim()).message.content);
      await mailbox.destroy();`,
  },
  {
    requested: ['orchestrator', 'adapters-claude-code'],
    expectedPackages:
      'adapter-base adapters-claude-code breaker orchestrator parser permissions pool process protocol runtime sandbox transport-pipe'.split(
        ' ',
      ),
    expectedStdout: '[1,2]',
    source: createSingleTaskSource('@llmorch'),
  },
];

describe('release to a loopback registry', async () => {
  const registry = await startRegistry();
  afterAll(() => registry[Symbol.asyncDispose]());
  const npmrc = `@llmorch:registry=${registry.url}\n`;
  const writeChangeset = (name: string) =>
    writeFileSync(join(checkoutCopy, '.changeset', `${name}.md`), `---\n'@llmorch/${name}': patch\n---\n\nA fix.\n`);

  async function publishPackages(): Promise<void> {
    // Hides the developer's tokens and all other registries. pnpm is therefore called directly, without npx.
    const userconfig = join(createTestDirectory(), 'npmrc');
    writeFileSync(userconfig, `${npmrc}${registry.url.replace('http:', '')}:_authToken=none\n`);
    const settings = { userconfig, registry: registry.url, prefer_offline: 'false', cache: createTestDirectory() };
    // npm and pnpm each read only the environment variables with their own prefix.
    const variables = ['npm', 'pnpm'].flatMap((packageManager) =>
      Object.entries(settings).map(([name, value]) => [`${packageManager}_config_${name}`, value]),
    );
    const runIsolated = createCommandRunner(checkoutCopy, Object.fromEntries(variables));
    for (const name of ['registry', '@llmorch:registry']) {
      expect(await runIsolated('pnpm', 'config', 'get', name)).toBe(registry.url);
    }
    await runIsolated('pnpm', 'run', 'do:release:publish');
  }

  beforeAll(async () => {
    await ensureTarballs();
    await publishPackages();
  });

  it('publishes every package with a 0.x version', async () => {
    for (const name of packageNames) {
      const published = await (await fetch(`${registry.url}@llmorch/${name}`)).json();
      expect(published).toMatchObject({ 'dist-tags': { latest: readVersion(name) } });
      expect(readVersion(name)).toMatch(/^0\.[1-9]/);
    }
  });

  it.concurrent.each(installCases)(
    'installs $requested with only the required packages, and runs a program that uses them',
    async (installCase) => {
      const project = await createProjectWithPackages(
        installCase.requested.map((name) => `@llmorch/${name}`),
        npmrc,
      );
      expect(listInstalledPackages(project)).toEqual(installCase.expectedPackages);
      expect(await compileAndRun(project, installCase.source)).toBe(installCase.expectedStdout);
    },
  );

  it('publishes only the changed package and the CLI that bundles it in the next release', async () => {
    const previousVersions = packageNames.map(readVersion);
    writeChangeset('parser');
    await runInCheckout('npm', 'run', 'release:version');
    await publishPackages();
    expect(packageNames.filter((name, index) => readVersion(name) !== previousVersions[index])).toEqual([
      'cli',
      'parser',
    ]);
    const project = await createProjectWithPackages(['@llmorch/cli'], npmrc);
    expect(await createCommandRunner(project)(join(project, 'node_modules/.bin/llmorch'), '--version')).toBe(
      readVersion('cli'),
    );
    await expectCommandToWork(project, 'claude-code');
  });
});
