import assert from 'node:assert/strict';
import { join } from 'node:path';
import { MASK } from '@llmorch/protocol';
import { dummyKey, writeFiles } from '../recipes/recipe.ts';
import { script } from '../script.ts';
import type { ConformanceSuite } from './suite.ts';
import { createUniqueToken, getStreamedText, readFileIfExists } from './test-context.ts';

export function declareEnvironmentCases({ it, recipe }: ConformanceSuite): void {
  it('passes the parent environment to tools, except secrets and nesting markers', async (context) => {
    const filteredNames = ['DEPLOY_TOKEN', 'STRIPE_SECRET_KEY', ...(recipe.nestingMarkers ?? [])];
    const parentEnvironment = {
      ...Object.fromEntries(filteredNames.map((name) => [name, createUniqueToken('withheld')])),
      DATABASE_URL: `postgres://app:${createUniqueToken('withheld')}@db/app`,
      PGPASSWORD: 'withheld_',
      DOCKER_AUTH_CONFIG: JSON.stringify({ auths: { registry: { auth: createUniqueToken('withheld') } } }),
      JAVA_HOME: '/opt/java',
    };
    writeFiles(context.cwd, { 'dump.sh': 'env > env.txt\n' });
    const prompt = script({ call: { shell: 'sh dump.sh' } });
    // Only `PATH` is retained, so the agent inherits no real variables.
    const originalEnvironment = process.env;
    process.env = { PATH: originalEnvironment.PATH, ...parentEnvironment };
    await context.runInNewProcess(prompt, { permissions: 'full' }).finally(() => (process.env = originalEnvironment));
    const variables = readFileIfExists(join(context.cwd, 'env.txt'))?.split('\n') ?? [];
    assert.ok(variables.includes('JAVA_HOME=/opt/java'));
    assert.doesNotMatch(variables.join('\n'), /withheld_/);
  });
}

export function declareMaskingCases({ it, provider }: ConformanceSuite): void {
  it('masks the API key in the reply and the events, even when it is split across chunks', async (context) => {
    const say = ['The key is ', dummyKey.slice(0, 9), { delay: 20 }, dummyKey.slice(9), '.'];
    const { reply, events } = await context.runSuccessfulTask(script({ say }));
    const maskedText = `The key is ${MASK}.`;
    assert.equal(reply.text, maskedText);
    if (provider.capabilities.streaming) assert.equal(getStreamedText(events), maskedText);
    assert.equal(JSON.stringify(events).includes(dummyKey), false);
  });
}
