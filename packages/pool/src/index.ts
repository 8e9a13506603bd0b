export type { AgentLease, CloseOptions, LeaseRequest, Pool, ProviderPause } from './contract.ts';
export { type PoolLimits, type PoolOptions, parseCloseTimeout } from './options.ts';
export { createPool } from './pool.ts';
export { type Candidate, leastBusy, preference, roundRobin, type Selector } from './selectors.ts';
