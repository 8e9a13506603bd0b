import assert from 'node:assert/strict';
import { basicSettings, type Provider } from '@llmorch/protocol';
import type { Requirements } from '../recipes/recipe.ts';
import { declareAnswerCases, declareOptionCases, declareResumeCases, declareStructuredCases } from './answers.ts';
import { declareCancellationCases } from './cancellation.ts';
import { declareEnvironmentCases, declareMaskingCases } from './environment.ts';
import { declareFailureCases, declareLoginCases } from './failures.ts';
import { declareHostToolCases } from './host-tools.ts';
import { declareConcurrencyCases, declareIsolationCases, declarePersistenceCases } from './isolation.ts';
import { declareLongTaskCases } from './long-tasks.ts';
import type { ConformanceOptions } from './options.ts';
import { declareCallbackCases, declarePermissionCases, declarePermissiveUserCases } from './permissions.ts';
import { declareInstructionCases, declareProjectCases, declarePromptCases } from './project.ts';
import { declareCommandCases } from './sandbox/commands.ts';
import { declareFallbackCases } from './sandbox/fallback.ts';
import { declarePolicyCases } from './sandbox/policy.ts';
import { declareTerminationCases } from './sandbox/termination.ts';
import { declareEffortCases, declareSteeringCases } from './steering.ts';
import { type ConformanceSuite, createSuite } from './suite.ts';

/** Declares the tests that every adapter must pass, selected by the provider's capabilities and the recipe. */
export function describeConformance(options: ConformanceOptions): void {
  const suite = createSuite(options);
  const { capabilities, confines, conversationsPerAgent } = suite.provider;
  const { name, requires, users = [] } = options.recipe;

  if (requires)
    options.it(`${name}: declares what its recipe requires`, async () => assertDeclares(suite.provider, requires));
  suite.declareGroup('tasks', {}, () => {
    declareAnswerCases(suite);
    if (suite.hasKey) declareMaskingCases(suite);
    declarePromptCases(suite);
    declareStructuredCases(suite);
    if (capabilities.tools) {
      declarePermissionCases(suite);
      if (confines === 'commands') declareSandboxCases(suite);
      declareCallbackCases(suite);
    }
    declareCancellationCases(suite);
    declareOptionCases(suite);
    if (capabilities.resume) declareResumeCases(suite);
  });
  suite.declareGroup('sequential tasks', { provider: { maxConcurrent: 1 } }, () => {
    declareIsolationCases(suite);
    declareProjectCases(suite);
  });
  suite.declareGroup('long and tool-heavy tasks', { provider: { maxConcurrent: 1 } }, () => {
    declareEffortCases(suite);
    declareSteeringCases(suite);
    declareHostToolCases(suite);
    if (confines) declareInstructionCases(suite);
    if (confines !== 'commands') return;
    declareLongTaskCases(suite);
    if (capabilities.resume) declarePersistenceCases(suite);
  });
  if (capabilities.tools && users.includes('permissive')) {
    suite.declareGroup('permissive user settings', { user: 'permissive' }, () => declarePermissiveUserCases(suite));
  }
  if (conversationsPerAgent > 1) {
    suite.declareGroup('concurrent tasks', { provider: { maxConcurrent: 16 } }, () => declareConcurrencyCases(suite));
  }
  if (capabilities.tools) {
    suite.declareGroup('environment', { provider: { inheritEnv: true } }, () => declareEnvironmentCases(suite));
  }
  if (suite.hasFeature('model-faults')) suite.declareGroup('model errors', {}, () => declareFailureCases(suite));
  if (users.includes('logged-out')) {
    suite.declareGroup('no credentials', { user: 'logged-out' }, () => declareLoginCases(suite));
  }
}

/** Declarations select the cases, so a missing one would otherwise skip cases without a failure. */
function assertDeclares(provider: Provider, requirements: Requirements): void {
  const { capabilities = [], honours = [], confines, conversationsPerAgent: minConversations = 1 } = requirements;
  const honouredSettings: readonly string[] = provider.honours ?? basicSettings;
  const missing = [
    ...capabilities.filter((name) => !provider.capabilities[name]).map((name) => `capabilities.${name}`),
    ...honours.filter((name) => !honouredSettings.includes(name)).map((name) => `honours: ${name}`),
  ];
  if (confines && provider.confines !== confines) missing.push(`confines: ${confines}`);
  if (provider.conversationsPerAgent < minConversations) missing.push(`conversationsPerAgent: ${minConversations}`);
  assert.ok(missing.length === 0, `${provider.name} does not declare ${missing.join(', ')}.`);
}

/** Declares the sandbox cases, which require a working sandbox mechanism on the machine. */
function declareSandboxCases(suite: ConformanceSuite): void {
  const prefixedSuite: ConformanceSuite = { ...suite, it: (name, body) => suite.it(`sandbox: ${name}`, body) };
  declareCommandCases(prefixedSuite);
  declarePolicyCases(prefixedSuite);
  declareTerminationCases(prefixedSuite);
  declareFallbackCases(prefixedSuite);
}
