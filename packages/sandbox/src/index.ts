export type { PolicyOptions } from '@llmorch/permissions';
export type { ConfineOptions } from './options.ts';
export { createPolicy, type Policy } from './policy.ts';
export { findSandbox, type NoSandbox, type Sandbox } from './sandbox.ts';
export type { Removal } from './sweep.ts';
