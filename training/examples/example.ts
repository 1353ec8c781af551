/** One training example: the encoder's input, and each decision with its options and the right one. */
import { choiceId, decisionId } from '../../src/engine/planners/network/choices.ts';
import { decideSketch } from '../../src/engine/planners/network/decisions.ts';
import { encode } from '../../src/engine/planners/network/encoding.ts';
import type { Nodes } from '../../src/engine/planners/network/nodes.ts';
import type { Sketch } from '../../src/engine/planners/network/sketch.ts';
import type { Network } from '../../src/engine/ports.ts';

function base64(values: Iterable<number>): string {
  return Buffer.from(Uint8Array.from(values)).toString('base64');
}

/** A line for training/batches.py, or the kind of decision at which the sketch takes an option that is not legal. */
export function exampleOf(
  nodes: Nodes,
  sketch: Sketch,
  tokenize: Network['tokenize'],
): { line: string } | { illegal: string } {
  const steps: [decision: number, chosen: number, options: number[]][] = [];
  const deciding = decideSketch(nodes, sketch);
  for (let next = deciding.next(); !next.done; next = deciding.next(next.value.known!)) {
    const { kind, options, known } = next.value;
    if (known === undefined || !options.includes(known)) return { illegal: kind };
    steps.push([decisionId(kind), choiceId(known), options.map(choiceId)]);
  }
  const { pieces, features, relations } = encode(nodes, tokenize);
  const tables = nodes.schema.map((place) => nodes.placeOf({ table: nodes.targetAt(place).table }));
  const fields = {
    words: nodes.words.length,
    pieces,
    tables,
    features: base64(features),
    relations: base64(relations),
    steps,
  };
  return { line: JSON.stringify(fields) };
}
