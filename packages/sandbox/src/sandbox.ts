import { type Message, type SandboxSearch, toLlmorchError } from '@llmorch/protocol';
import { parseInput } from '@llmorch/runtime';
import { agentWalls } from './agent-walls.ts';
import { findBubblewrap } from './find-bubblewrap.ts';
import { type Confinement, type Mechanism, writeLauncher } from './launcher.ts';
import { message } from './messages.ts';
import { type ConfineOptions, searchSchema } from './options.ts';
import type { Policy } from './policy.ts';
import { selfTest } from './self-test.ts';

/** A mechanism that has passed its self-test. */
export interface Sandbox {
  readonly available: true;
  readonly mechanism: Mechanism['name'];
  readonly program: string;
  /** For a task's commands. Ask again for each: only the first after a sweep walks the task's folders. */
  confine(policy: Policy, options?: ConfineOptions): Promise<Confinement>;
  /** For the whole process of an agent that does not ask. It keeps the network and its login. */
  confineAgent(policy: Policy, options?: Omit<ConfineOptions, 'network'>): Promise<Confinement>;
}

export interface NoSandbox {
  readonly available: false;
  /** Why not, and how to get one. */
  readonly reason: Message;
}

const verdicts = new Map<string, Promise<string | undefined>>();

/** Returns a mechanism from the first of `searches` that has one. Each executable is self-tested once per process. */
export async function findSandbox(...searches: (SandboxSearch | undefined)[]): Promise<Sandbox | NoSandbox> {
  const parseSearch = (search: SandboxSearch = {}) => parseInput(searchSchema, search, message('sandbox.options'));
  const mechanism = findMechanism(searches.length > 0 ? searches.map(parseSearch) : [{}]);
  if (!mechanism)
    return {
      available: false,
      reason: message(process.platform === 'linux' ? 'sandbox.missing' : 'sandbox.unsupported'),
    };
  const detail = await verdictOn(mechanism);
  if (detail === undefined) return toSandbox(mechanism);
  return { available: false, reason: message('sandbox.failed', { program: mechanism.program, detail }) };
}

function findMechanism(places: readonly SandboxSearch[]): Mechanism | undefined {
  if (process.platform === 'darwin') return { name: 'seatbelt', program: '/usr/bin/sandbox-exec' };
  for (const { searchPath = process.env.PATH ?? '', codex } of process.platform === 'linux' ? places : []) {
    const program = findBubblewrap(searchPath, codex);
    if (program) return { name: 'bubblewrap', program };
  }
  return undefined;
}

function verdictOn(mechanism: Mechanism): Promise<string | undefined> {
  return verdicts.getOrInsertComputed(mechanism.program, () =>
    selfTest(mechanism).catch((error) => {
      // A test that could not be run, as on a full disk, says nothing of the mechanism.
      verdicts.delete(mechanism.program);
      throw toLlmorchError(error);
    }),
  );
}

function toSandbox(mechanism: Mechanism): Sandbox {
  return {
    available: true,
    mechanism: mechanism.name,
    program: mechanism.program,
    async confine(policy, options) {
      const walls = await policy.walls(options);
      // HOME may name the folder through a link, which the sandbox lacks.
      return writeLauncher(mechanism, walls.filesOnly ? walls : { ...walls, env: { HOME: walls.home, ...walls.env } });
    },
    async confineAgent(policy, options) {
      const walls = await policy.walls({ ...options, network: true });
      return writeLauncher(mechanism, agentWalls(walls));
    },
  };
}
