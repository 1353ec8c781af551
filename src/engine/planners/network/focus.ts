/**
 * Encodes the question. A wide schema is read twice: whole, and then only the names that the first reading found
 * relevant, with the stored values of the likeliest categories.
 */
import { nameOf } from '../../query/fields.ts';
import { isSure } from '../../link/links.ts';
import type { Network, Tensor, Tensors } from '../../ports.ts';
import { isField, partsOf } from '../../query/tree.ts';
import { encode, encoderInputs } from './encoding.ts';
import { type Nodes } from './nodes.ts';

/** The network is trained mostly on about this many names and values, and is distracted by many more. */
const most = { names: 20, values: 18 };
/** A name this likely to be needed, in log-odds, is kept even beyond that. */
const likely = -3;

export interface Focus {
  /** The nodes that the decoder sees, in order. */
  readonly places: readonly number[];
  readonly relations: Int32Array;
  readonly memory: Tensor;
}

export async function focusOn(nodes: Nodes, network: Network): Promise<Focus> {
  async function read(names: readonly number[]): Promise<Focus & { outputs: Tensors }> {
    const places = [...nodes.words, ...names, ...nodes.earlier];
    const encoding = encode(nodes, places, network.tokenize);
    const outputs = await network.encode(encoderInputs(encoding, nodes.words.length));
    return { places, relations: encoding.relations, memory: outputs.memory!, outputs };
  }
  const isNarrow = nodes.schema.length <= most.names * 1.25;
  if (isNarrow && nodes.stored.length <= most.values) return read([...nodes.schema, ...nodes.stored]);
  const relevance = (await read(nodes.schema)).outputs.relevance!.data;
  const ranked = nodes.schema.toSorted((a, b) => relevance[b]! - relevance[a]!);
  const names = isNarrow
    ? nodes.schema
    : withNeeded(
        nodes,
        ranked.filter((place, rank) => rank < most.names || relevance[place]! > likely),
      );
  return read([
    ...names,
    ...valuesOf(
      nodes,
      ranked.filter((place) => names.includes(place)),
    ),
  ]);
}

function withNeeded(nodes: Nodes, relevant: readonly number[]): number[] {
  const { names, values } = nodes.links;
  const earlier = nodes.last ? partsOf(nodes.last).filter(isField).map(nameOf) : [];
  const linked = [...names.filter(({ match }) => match === 'exact'), ...values.filter(isSure), ...earlier];
  const kept = new Set([
    ...relevant,
    ...linked.map((link) => nodes.placeOf(link)).filter((place) => place >= 0),
  ]);
  const tableOf = (place: number): number => nodes.placeOf({ table: nodes.schemaAt(place).table.name });
  for (const place of [...kept]) {
    kept.add(tableOf(place));
    for (const key of nodes.keysTo(nodes.schemaAt(place).table.name)) kept.add(key).add(tableOf(key));
  }
  return nodes.schema.filter((place) => kept.has(place));
}

/** A column's values are read all together or not at all. */
function valuesOf(nodes: Nodes, ranked: readonly number[]): number[] {
  const kept: number[] = [];
  for (const owner of ranked) {
    if (kept.length < most.values)
      kept.push(...nodes.stored.filter((place) => nodes.at(place, 'stored')!.owner === owner));
  }
  return kept.sort((a, b) => a - b);
}
