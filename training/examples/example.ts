/** One training example: the encoder's input, and each decision with its options and the right one. */
import { choiceId, decisionId, type Choice } from '../../src/engine/planners/network/choices.ts';
import { decideMeaning, type Meaning } from '../../src/engine/planners/network/decide/query.ts';
import { encode } from '../../src/engine/planners/network/encoding.ts';
import type { Nodes } from '../../src/engine/planners/network/nodes.ts';
import type { Network } from '../../src/engine/ports.ts';
import { orFailure } from '../../src/engine/sql/plan/fault.ts';

type Step = [decision: number, chosen: number, options: number[]];

/** `reached` is what the decisions build, with values as the question gives them. */
export type Walk =
  { readonly steps: readonly Step[]; readonly reached: Meaning } | { readonly illegal: string };

const base64 = (values: Iterable<number>): string => Buffer.from(Uint8Array.from(values)).toString('base64');

/** The decisions that lead to a meaning, or the kind of the first at which it takes an option that is not legal. */
export function walkTo(nodes: Nodes, meaning: Meaning): Walk {
  const walked = orFailure((): Walk => {
    const steps: Step[] = [];
    const deciding = decideMeaning(nodes, meaning);
    for (let next = deciding.next(); ; next = deciding.next(next.value.known as Choice)) {
      if (next.done) return { steps, reached: next.value };
      const { kind, options, known } = next.value;
      if (known === undefined || !options.includes(known)) return { illegal: kind };
      steps.push([decisionId(kind), choiceId(known), [...new Set(options)].map(choiceId)]);
    }
  });
  return 'errors' in walked ? { illegal: walked.errors[0]!.kind } : walked;
}

/** A line for training/batches.py. A node's owner is what must be kept with it: its column, or its table. */
export function exampleLine(nodes: Nodes, steps: readonly Step[], tokenize: Network['tokenize']): string {
  const { pieces, features, relations } = encode(nodes, [...nodes.all.keys()], tokenize);
  const owners = nodes.all.map((node, place) =>
    node.kind === 'stored' ? node.owner : 'table' in node ? nodes.placeOf({ table: node.table.name }) : place,
  );
  return JSON.stringify({
    words: nodes.words.length,
    pieces,
    owners,
    features: base64(features),
    relations: base64(relations),
    steps,
  });
}
