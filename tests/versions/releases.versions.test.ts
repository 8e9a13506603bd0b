import { readFileSync } from 'node:fs';
import { compareVersions } from '@llmorch/adapter-base';
import { createOrchestrator } from '@llmorch/orchestrator';
import type { ProviderOptions } from '@llmorch/protocol';
import { checkEssentials, script, setUpCli, startModelServer } from '@llmorch/testkit';
import { describe, it, vi } from 'vitest';
import { realClis } from '../../tooling/real-clis.ts';
import { getMinSupportedVersion, matrixFile, type Release } from '../../tooling/versions/releases.ts';
import { createProject } from '../fleet/project.ts';

const REJECTION_TIMEOUT_MS = 20_000;
const matrix: Release[] = JSON.parse(readFileSync(matrixFile, 'utf8'));

vi.setConfig({ maxConcurrency: 3, testTimeout: 240_000 });

for (const cli of realClis) {
  const oldest = await getMinSupportedVersion(cli);

  for (const { version, roles, command } of matrix.filter((release) => release.cli === cli.name)) {
    const createProvider = (options: ProviderOptions) =>
      cli.create({ ...options, command, allowedBinaries: [command] });

    describe.concurrent([cli.name, version, ...roles].join(' '), () => {
      if (compareVersions(version, oldest) >= 0) {
        it('passes the essential checks', async ({ expect }) => {
          const results = await checkEssentials({
            recipe: cli.recipe,
            createProvider,
            createRunner: (providers) => createOrchestrator({ providers }),
          });
          expect(results.filter(({ failure }) => failure !== undefined)).toEqual([]);
        });
        return;
      }

      it('is rejected with the found and minimum versions, before any model request', async ({
        expect,
        onTestFinished,
      }) => {
        const server = await startModelServer();
        const agents = createOrchestrator({ providers: [createProvider(setUpCli(cli.recipe, server).options)] });
        onTestFinished(() => agents.close().then(server.close));
        const task = agents.run(script('Hello.'), {
          cwd: createProject(),
          signal: AbortSignal.timeout(REJECTION_TIMEOUT_MS),
        });
        await expect(task).rejects.toMatchObject({ code: 'unsupported_version', params: { found: version, oldest } });
        expect(server.requests).toEqual([]);
      });
    });
  }
}
