// Global setup of the tests that run a real CLI.
export { installPinnedAgents as setup } from '../pinned.ts';
