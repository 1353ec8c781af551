/** The flags that choose who plans, and the planners that they load. */
import type { AskOptions } from '../engine/ask.ts';
import { efforts } from '../engine/planners/llm/settings.ts';
import { connectEndpoint } from '../models/endpoint.ts';
import { loadNetwork } from '../models/network-node.ts';
import type { Values } from './command.ts';
import { oneOf } from './options.ts';
import { freeBuffers } from './tuning.ts';

const CONNECT_MS = 10_000;

export const plannerFlags = {
  'model-url': { value: 'URL', help: 'A local OpenAI-compatible server: http://127.0.0.1:PORT/v1' },
  model: { value: 'NAME', help: "Which of the server's models to use (default: its first local one)" },
  effort: { value: 'LEVEL', help: 'With a model: fast, balanced (default) or thorough' },
  planners: { value: 'WHICH', help: 'both (default), builtin, or model to turn the built-in planner off' },
} as const;

export async function loadPlanners(values: Values<typeof plannerFlags>): Promise<AskOptions> {
  const url = values['model-url'];
  const effort = oneOf('effort', values.effort ?? 'balanced', efforts);
  const which = oneOf('planners', values.planners ?? 'both', ['both', 'builtin', 'model']);
  if (which === 'model' && url === undefined) throw new Error('--planners model needs --model-url.');
  const model =
    url === undefined || which === 'builtin'
      ? undefined
      : await connectEndpoint(url, values.model, AbortSignal.timeout(CONNECT_MS));
  const network = which === 'model' ? undefined : await loadNetwork();
  freeBuffers();
  return { network, model, effort };
}
