/** Loads the built-in planner's network from the package's own files. */
import { readFile } from 'node:fs/promises';
import type { Network } from '../engine/ports.ts';
import { openNetwork } from './network.ts';

const folder = new URL('../../public/planner/', import.meta.url);
let loading: Promise<Network> | undefined;

export function loadNetwork(): Promise<Network> {
  loading ??= openNetwork((name) => readFile(new URL(name, folder)));
  return loading;
}
