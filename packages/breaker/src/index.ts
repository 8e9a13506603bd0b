export type { Breaker, BreakerPass, BreakerState, Clock, Probe } from '@llmorch/protocol';
export { type BreakerOptions, createBreaker } from './breaker.ts';
export { createHealthMonitor, type HealthMonitor, type HealthMonitorOptions } from './health-monitor.ts';
