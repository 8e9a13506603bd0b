export { canWrite } from './can-write.ts';
export {
  ConversationPolicies,
  getMaxPermissionLevel,
  type PolicyContext,
  toPolicyOptions,
} from './conversation-policies.ts';
export { listAncestors, listChildren, readFileOrEmpty, resolveSymlinks, tryLstat, tryReadLink } from './file-system.ts';
export { getHomeDirectory } from './home-directory.ts';
export {
  getLevelDenyReason,
  hasNetworkAccess,
  isLocalReadOnlyCommand,
  isReadOnlyCommand,
  parseCommandPrefix,
} from './level.ts';
export { isConfigFileName, isSecretFileName } from './names.ts';
export { PathPolicy } from './path-policy.ts';
export { buildPermissionPrompt } from './permission-prompt.ts';
export { getDenyReason, type Protections } from './protections.ts';
export { findRule, getRuleAccess, type PathRule, simplifyRules, toRule } from './rules.ts';
export { type ScanResult, scanScope } from './scan.ts';
export { getPathAccess, type PathScope, type PolicyOptions } from './scope.ts';
export { needsVerifySandbox } from './verify-sandbox.ts';
