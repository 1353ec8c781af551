/** Fetches the built-in planner's network from the site, inside the engine worker. */
import type { Network } from '../engine/ports.ts';
import { openNetwork } from './network.ts';

// In a build, the worker's script lies in assets/, beside planner/.
const folder = import.meta.env.DEV ? '/planner/' : '../planner/';

async function fetchFile(name: string): Promise<Uint8Array> {
  const response = await fetch(new URL(folder + name, self.location.href));
  if (!response.ok)
    throw new Error(`The planner's file ${name} could not be fetched (HTTP ${response.status}).`);
  return new Uint8Array(await response.arrayBuffer());
}

export function loadNetwork(): Promise<Network> {
  return openNetwork(fetchFile);
}
