import { script, writeFiles } from '@llmorch/testkit';
import { expect, it } from 'vitest';
import { kilo } from '../src/index.ts';
import { describeAgent, openProject } from './describe-agent.ts';
import { kiloRecipe } from './recipes.ts';

describeAgent(kiloRecipe, kilo);

it("kilo: sends the task's cwd to the model, and applies the deny rules in .kilo/kilo.json", async () => {
  const { agents, cwd, server } = await openProject(kiloRecipe, kilo);
  writeFiles(cwd, { '.kilo/kilo.json': { permission: { read: { '*.dump': 'deny' } } }, 'a.dump': 'HIDDEN' });
  await agents.run(script({ call: { shell: 'cat a.dump' } }, 'Done.'), { cwd });
  const { raw = '', tools = [] } = server.requests.at(-1) ?? {};
  expect(raw).toContain(`Working directory: ${cwd}`);
  expect(raw.match(/HIDDEN|(directory|folder): \S*llmorch-kilo/g)).toBeNull();
  expect(tools.map(({ name }) => name).filter((name) => !/^(bash|glob|grep|read|task|todowrite)$/.test(name))).toEqual(
    [],
  );
});
