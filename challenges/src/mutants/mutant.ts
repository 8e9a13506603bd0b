import type { Conversation, Provider, TurnRequest, TurnResult } from '@llmorch/protocol';

/** A fault that is injected into a copy of a built package by replacing one of its public exports. */
export interface Mutant {
  readonly name: string;
  /** Name prefixes of the invariants that must all fail with this mutant. */
  readonly caughtBy: readonly string[];
  /** The directory name under `packages/`. */
  readonly packageDirectory: string;
  /** `undefined` for a mutant that empties `entryFile`, a script that the package runs in a child process. */
  readonly exportName?: string;
  readonly entryFile?: string;
  mutate?(original: never): unknown;
}

/** Returns a function that creates mutants of one package, type-checked against `Exports`. */
export function createMutantFactory<Exports>(packageDirectory: string) {
  return <Name extends keyof Exports & string>(
    name: string,
    caughtBy: string | string[],
    exportName: Name,
    mutate: (original: Exports[Name]) => Exports[Name],
  ): Mutant => ({ name, caughtBy: [caughtBy].flat(), packageDirectory, exportName, mutate });
}

/** Returns a proxy of `object` in which the members in `overrides` are replaced. */
export function overrideMembers<T extends object>(object: T, overrides: Partial<T>): T {
  return new Proxy(object, {
    get(_, key) {
      const value = Reflect.get(key in overrides ? overrides : object, key);
      return typeof value === 'function' ? value.bind(object) : value;
    },
  });
}

type ProviderFactory<Args extends unknown[]> = (...args: Args) => Provider;

export function wrapConversations(getOverrides: (conversation: Conversation) => Partial<Conversation>) {
  return <Args extends unknown[]>(create: ProviderFactory<Args>): ProviderFactory<Args> =>
    (...args) => {
      const provider = create(...args);
      return overrideMembers(provider, {
        async start(...startArgs) {
          const agent = await provider.start(...startArgs);
          const openConversation: typeof agent.open = (...openArgs) =>
            agent.open(...openArgs).then((conversation) => overrideMembers(conversation, getOverrides(conversation)));
          return overrideMembers(agent, { open: openConversation });
        },
      });
    };
}

export function wrapTurns(interceptTurn: (request: TurnRequest, turn: Conversation['turn']) => Promise<TurnResult>) {
  return wrapConversations((conversation) => ({
    turn: (request) => interceptTurn(request, (modifiedRequest) => conversation.turn(modifiedRequest)),
  }));
}

/** Simulates a wrong text encoding and incorrect quoting. */
export const corruptText = (text: string) => Buffer.from(text).toString('latin1').replaceAll('"', "'");
