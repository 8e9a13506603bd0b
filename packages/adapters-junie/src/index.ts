export { type JunieOptions, junie } from './junie.ts';
