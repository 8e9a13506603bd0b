export { describeConformance } from './conformance/conformance.ts';
export type { ConformanceLease, ConformanceOptions, ConformanceRunner } from './conformance/options.ts';
export { createSettings } from './conformance/suite.ts';
export { checkEssentials, type Essential, type EssentialResult, type EssentialsOptions } from './essentials.ts';
export {
  type Act,
  acts,
  type FakeBehaviour,
  type FakeProcess,
  type Habit,
  type ProcessAct,
  type WireName,
} from './fakes/acts.ts';
export { type FakeSetup, setUpFake } from './fakes/set-up-fake.ts';
export { type LoginSetup, setUpLogin } from './logins/logins.ts';
export { startVendor, type Vendor } from './logins/vendor.ts';
export { testMcpServer } from './mcp-server.ts';
export { claudeCodeRecipe } from './recipes/claude-code.ts';
export { codexRecipe } from './recipes/codex.ts';
export { fakeJunieRecipe } from './recipes/fake-junie.ts';
export { geminiRecipe } from './recipes/gemini.ts';
export { opencodeRecipe } from './recipes/opencode.ts';
export { qwenCodeRecipe } from './recipes/qwen-code.ts';
export type { CliSetup, Configuration, Feature, Files, Recipe, RecipeContext, User } from './recipes/recipe.ts';
export { dummyKey, setUpCli, writeFiles } from './recipes/recipe.ts';
export { type Call, type Fault, type FaultKind, type Pause, type Refusal, type Step, script } from './script.ts';
export { scriptedUsage } from './server/api.ts';
export type { Gate } from './server/gate.ts';
export { type ModelServer, type ModelServerOptions, startModelServer } from './server/model-server.ts';
export type { ApiName, ModelImage, ModelMessage, ModelRequest, OfferedTool } from './server/request.ts';
export { type ServiceError, serviceErrors, toReply as serviceReply } from './server/service-errors.ts';
