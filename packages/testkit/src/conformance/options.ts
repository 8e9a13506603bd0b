import type { Provider, ProviderOptions, Reply, Runner, RunOptions } from '@llmorch/protocol';
import type { Recipe } from '../recipes/recipe.ts';

/** The part of a lease that the suite uses. */
export interface ConformanceLease {
  send(prompt: string, options?: Pick<RunOptions, 'signal' | 'onEvent'>): Promise<Reply>;
  steer(text: string): Promise<void>;
  release(): unknown;
}

/** The part of an orchestrator that the suite uses. */
export interface ConformanceRunner extends Runner {
  acquire(options?: Pick<RunOptions, 'cwd' | 'permissions' | 'signal'>): Promise<ConformanceLease>;
  close(): Promise<void>;
}

export interface ConformanceOptions {
  /** The test framework's `describe`. Cases must run sequentially, with a timeout of 90 seconds each. */
  describe(name: string, body: () => void): unknown;
  it(name: string, body: () => Promise<void>): unknown;
  afterAll(body: () => Promise<void>): unknown;
  readonly recipe: Recipe;
  /** The adapter's factory. */
  createProvider(options: ProviderOptions): Provider;
  /** Usually `(providers) => createOrchestrator({ providers })`. */
  createRunner(providers: Provider[]): ConformanceRunner;
}
