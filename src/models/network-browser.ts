/** Fetches the built-in planner's network from the site, inside the engine worker. */
import type { Network } from '../engine/ports.ts';
import { plannerUrl } from '../offline/manifest.ts';
import { openNetwork } from './network.ts';

/** The SHA-256 of each file in public/planner, written in by the build. */
declare const PLANNER_HASHES: Readonly<Record<string, string>>;

// In a build, the worker's script lies in assets/, beside planner/.
const site = new URL(import.meta.env.DEV ? '/' : '../', self.location.href);

async function fetchFile(name: string): Promise<Uint8Array> {
  const sha256 = PLANNER_HASHES[name]!;
  try {
    // Weights of another version would load, and plan nonsense.
    const response = await fetch(new URL(plannerUrl(name, sha256), site), { integrity: `sha256-${sha256}` });
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    const wayOn = 'Check the connection. If the site has been updated, reload the page.';
    throw new Error(`The planner's file ${name} could not be fetched. ${wayOn}`, { cause });
  }
}

export function loadNetwork(): Promise<Network> {
  return openNetwork(fetchFile);
}
