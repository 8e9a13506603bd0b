export { type PipeOptions, pipe } from './pipe.ts';
