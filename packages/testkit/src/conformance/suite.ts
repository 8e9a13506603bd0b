import { tmpdir } from 'node:os';
import { type ConversationSettings, getUnsupportedReason, type RunOptions } from '@llmorch/protocol';
import { dummyKey, type Feature } from '../recipes/recipe.ts';
import type { ConformanceOptions } from './options.ts';
import { type ConformanceContext, type ConformanceContextOptions, createTestContext } from './test-context.ts';

type OptionalSettings = Pick<RunOptions, 'model' | 'systemPrompt' | 'mcpServers' | 'trustProject'>;
type TestBody = (context: ConformanceContext) => Promise<void>;

/** The API with which each test module selects and declares its cases. */
export type ConformanceSuite = ReturnType<typeof createSuite>;

export function createSuite(options: ConformanceOptions) {
  const { recipe } = options;
  const placeholderContext = { url: 'http://127.0.0.1', home: tmpdir(), markers: tmpdir(), user: 'plain' } as const;
  const sampleConfiguration = recipe.configure(placeholderContext);
  const provider = options.createProvider({ ...sampleConfiguration.options, inheritEnv: false });
  const supportsOptions = (settings: OptionalSettings) =>
    getUnsupportedReason(provider, createSettings(tmpdir(), settings)) === undefined;
  let getCurrentContext: (() => Promise<ConformanceContext>) | undefined;

  function it(name: string, body: TestBody): void {
    const getContext = getCurrentContext;
    if (!getContext) throw new Error(`Test "${name}" was declared outside a group.`);
    options.it(name, async () => {
      const context = await getContext();
      await body(context);
      context.assertSettingsUnchanged();
    });
  }

  return {
    recipe,
    /** Used only to read the adapter's declarations. It is never started. */
    provider,
    /** Whether the recipe passes `dummyKey` to the CLI in an environment variable. */
    hasKey: Object.values(sampleConfiguration.env ?? {}).includes(dummyKey),
    hasFeature: (feature: Feature) => recipe.features?.includes(feature) ?? false,
    supportsOptions,
    it,
    /** Declares a case for `settings`. If the provider does not support them, asserts that it rejects the task. */
    itWithOptions(settings: OptionalSettings, name: string, body: TestBody): void {
      if (supportsOptions(settings)) return it(name, body);
      const optionNames = Object.keys(settings).join(' and ');
      it(`rejects a task with the unsupported option ${optionNames}`, (context) =>
        context.assertTaskRejected(settings));
    },
    /** The cases that `declareCases` adds share one test context, which is created when the first of them runs. */
    declareGroup(name: string, contextOptions: ConformanceContextOptions, declareCases: () => void): void {
      options.describe(`${recipe.name}: ${name}`, () => {
        let contextPromise: Promise<ConformanceContext> | undefined;
        getCurrentContext = () => (contextPromise ??= createTestContext(options, contextOptions));
        declareCases();
        options.afterAll(async () => (await contextPromise)?.close());
      });
    },
  };
}

/** Returns the `ConversationSettings` of a task with default options, overridden by `settings`. */
export function createSettings(cwd: string, settings: OptionalSettings = {}): ConversationSettings {
  return {
    cwd,
    permissions: 'read',
    allowCommands: [],
    mcpServers: {},
    trustProject: false,
    timeouts: {},
    ...settings,
  };
}
