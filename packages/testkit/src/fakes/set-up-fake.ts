import { mkdtempSync, readFileSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import type { ProviderOptions } from '@llmorch/protocol';
import { getExecutableOptions } from '../executable-options.ts';
import { writeFiles } from '../recipes/recipe.ts';
import { type FakeBehaviour, type FakeProcess, PROCESS_LOG, SETTINGS_FILE, type WireName } from './acts.ts';

export interface FakeSetup extends AsyncDisposable {
  /** Options for the adapter's factory. They are plain JSON, so they are also valid in a config file. */
  readonly options: ProviderOptions & { command: string; env: Record<string, string> };
  readonly home: string;
  /** Replaces the behaviour for processes that start after this call. */
  behave(behaviour: FakeBehaviour): void;
  /** Returns every process started so far, including exited ones, oldest first. */
  processes(): FakeProcess[];
  remove(): Promise<void>;
}

/** Creates a temporary HOME for a fake agent: a real process that implements `wire` and needs no model. */
export function setUpFake(wire: WireName, behaviour: FakeBehaviour = {}): FakeSetup {
  const home = realpathSync(mkdtempSync(join(tmpdir(), `fake-${wire}-`)));
  const setBehaviour = (nextBehaviour: FakeBehaviour) =>
    void writeFiles(home, { [SETTINGS_FILE]: { ...nextBehaviour, wire } });
  const removeHome = () => rm(home, { recursive: true, force: true, maxRetries: 5 });
  setBehaviour(behaviour);
  writeFiles(home, { [PROCESS_LOG]: '' });
  const PATH = [dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter);
  return {
    options: { ...getExecutableOptions('fake-agent'), inheritEnv: false, env: { HOME: home, PATH } },
    home,
    behave: setBehaviour,
    processes: () =>
      readFileSync(join(home, PROCESS_LOG), 'utf8')
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    remove: removeHome,
    [Symbol.asyncDispose]: removeHome,
  };
}
