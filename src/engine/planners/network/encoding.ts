/** The encoder's input. Training writes the same numbers to disk, so the two cannot drift apart. */
import type { Catalog } from '../../catalog/catalog.ts';
import { findTable } from '../../catalog/lookup.ts';
import type { Links } from '../../link/links.ts';
import { nameWords } from '../../link/names.ts';
import { narrow } from '../../link/narrow.ts';
import type { Network, Tensors } from '../../ports.ts';
import { featureSlots, featuresOf } from './features.ts';
import { Nodes, type Node } from './nodes.ts';
import { relationsOf } from './relations.ts';

/** Interpretation time grows with the schema, and a question rarely needs more than ten of its columns. */
const maxColumns = 64;
const mostPieces = { word: 4, name: 8 };

export interface Encoding {
  /** The word pieces of each node; never none. */
  readonly pieces: readonly (readonly number[])[];
  readonly features: Int32Array;
  readonly relations: Int32Array;
}

export function nodesFor(catalog: Catalog, links: Links): Nodes {
  return new Nodes(narrow(withoutIdleViews(catalog, links), links, { maxColumns }), links);
}

const baseCatalogs = new WeakMap<Catalog, Catalog>();

/** A view repeats its tables' columns under some filter of its own, so it takes part only when it is named. */
function withoutIdleViews(catalog: Catalog, { names }: Links): Catalog {
  const tables = catalog.tables.filter(({ kind }) => kind === 'table');
  const isView = (name: string): boolean => findTable(catalog, name)?.kind === 'view';
  const exact = names.filter(({ match }) => match === 'exact');
  // Words that name a view, or a column that only views have.
  const needsViews = exact.some(
    (link) =>
      isView(link.table) &&
      !names.some((other) => !isView(other.table) && other.from <= link.from && link.to <= other.to),
  );
  if (needsViews || tables.length === 0 || tables.length === catalog.tables.length) return catalog;
  // Kept, because narrowing keeps its index by the catalog.
  const base = baseCatalogs.get(catalog) ?? { ...catalog, tables };
  baseCatalogs.set(catalog, base);
  return base;
}

function textOf(node: Node): string {
  switch (node.kind) {
    case 'word':
      return node.word.reads;
    case 'table':
      return nameWords(node.table.name).join(' ');
    case 'column':
      return nameWords(node.column.name).join(' ');
    case 'formula':
      return nameWords(node.formula.name).join(' ');
  }
}

export function encode(nodes: Nodes, tokenize: Network['tokenize']): Encoding {
  const pieces = nodes.all.map((node) => {
    const all = tokenize(textOf(node));
    return all.length > 0
      ? all.slice(0, node.kind === 'word' ? mostPieces.word : mostPieces.name)
      : tokenize(',');
  });
  return { pieces, features: featuresOf(nodes), relations: relationsOf(nodes) };
}

/** Names all start at one position, so that their order means nothing. training/batches.py lays them out alike. */
const namePosition = 100;

export function encoderInputs({ pieces, features, relations }: Encoding, wordCount: number): Tensors {
  const owners = pieces.flatMap((own, node) => own.map(() => node));
  const inQuestion = pieces
    .slice(0, wordCount)
    .flat()
    .map((_, at) => Math.min(at + 1, namePosition - 1));
  const inNames = pieces.slice(wordCount).flatMap((own) => own.map((_, at) => namePosition + at));
  const row = (values: readonly number[]): Tensors[string] => ({
    data: Int32Array.from(values),
    dims: [1, values.length],
  });
  return {
    pieces: row(pieces.flat()),
    positions: row([...inQuestion, ...inNames]),
    owners: row(owners),
    features: { data: features, dims: [1, pieces.length, featureSlots] },
    relations: { data: relations, dims: [1, pieces.length, pieces.length] },
  };
}
