/** Keeps a run of the command short and small. The settings hold for the whole process, so the API makes none of them. */
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** Most of the engines' code never runs, and optimising what runs briefly takes longer than the answer. */
export function compileOnDemand(): void {
  setFlagsFromString('--wasm-lazy-compilation');
  setFlagsFromString('--wasm-lazy-validation');
  setFlagsFromString('--wasm-tiering-budget=200000000');
}

/** Buffers lie outside the heap, so V8 feels no need to free those of files that it is done with. */
export function freeBuffers(): void {
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
}
