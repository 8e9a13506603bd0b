export type { Action } from './actions.ts';
export { extractJson, type JsonCandidate, jsonCandidates } from './candidates.ts';
export type { Issue } from './issues.ts';
export { type ParsedResponse, parseResponse } from './parse-response.ts';
