/** Encodes the question. A wide schema is read twice: whole, and then only the names that the first reading found relevant. */
import type { Network, Tensor } from '../../ports.ts';
import { encode, encoderInputs, type Encoding } from './encoding.ts';
import { featureSlots } from './features.ts';
import type { Nodes } from './nodes.ts';

/** The network is trained mostly on schemas of about this many names, and is distracted by many more. */
const mostNames = 20;
/** A name this likely to be needed, in log-odds, is kept even beyond that. */
const likely = -3;

export interface Focus {
  /** The nodes that the decoder sees, in order: every word, and some of the schema. */
  readonly places: readonly number[];
  readonly relations: Int32Array;
  readonly memory: Tensor;
}

export async function focusOn(nodes: Nodes, network: Network): Promise<Focus> {
  const read = (encoding: Encoding): ReturnType<Network['encode']> =>
    network.encode(encoderInputs(encoding, nodes.words.length));
  const whole = encode(nodes, network.tokenize);
  const { memory, relevance } = await read(whole);
  const places = [...nodes.words, ...relevantNames(nodes, relevance!.data)];
  if (places.length === nodes.all.length) return { places, relations: whole.relations, memory: memory! };
  const part = partOf(whole, places);
  return { places, relations: part.relations, memory: (await read(part)).memory! };
}

function relevantNames(nodes: Nodes, relevance: Tensor['data']): readonly number[] {
  if (nodes.schema.length <= mostNames * 1.25) return nodes.schema;
  const { names, values } = nodes.links;
  const linked = [
    ...names.filter(({ match }) => match === 'exact'),
    ...values.filter(({ score }) => score >= 0.75),
  ];
  const kept = new Set([
    ...nodes.schema
      .toSorted((a, b) => relevance[b]! - relevance[a]!)
      .filter((place, rank) => rank < mostNames || relevance[place]! > likely),
    ...linked.map((link) => nodes.placeOf(link)).filter((place) => place >= 0),
  ]);
  for (const place of [...kept]) {
    const { table } = nodes.targetAt(place);
    kept.add(nodes.placeOf({ table }));
    for (const { node } of nodes.keysTo(table))
      kept.add(node).add(nodes.placeOf({ table: nodes.targetAt(node).table }));
  }
  return nodes.schema.filter((place) => kept.has(place));
}

function partOf({ pieces, features, relations }: Encoding, places: readonly number[]): Encoding {
  return {
    pieces: places.map((place) => pieces[place]!),
    features: Int32Array.from(
      places.flatMap((place) => [...features.subarray(place * featureSlots, (place + 1) * featureSlots)]),
    ),
    relations: Int32Array.from(
      places.flatMap((from) => places.map((to) => relations[from * pieces.length + to]!)),
    ),
  };
}
