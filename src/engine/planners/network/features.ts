/** What the encoder is told of each node, beside its words. */
import type { Column, Table } from '../../catalog/catalog.ts';
import { isUnique } from '../../catalog/lookup.ts';
import { yesValues } from '../../link/column-values.ts';
import type { NameLink, Span, ValueLink } from '../../link/links.ts';
import { covers } from '../../link/spans.ts';
import { holdsDates, holdsYears, mayHoldNumbers, namingColumns } from './column-kinds.ts';
import type { Node, Nodes } from './nodes.ts';
import vocabulary from './vocabulary.json';

export const featureSlots = 10;
const ids = new Map(vocabulary.features.map((name, id) => [name, id]));

type Feature = string | false | undefined;

export function isSure(link: ValueLink): boolean {
  return link.score >= 0.75;
}

/** `featureSlots` numbers for each node, padded with zeros. */
export function featuresOf(nodes: Nodes): Int32Array {
  const table = new Int32Array(nodes.all.length * featureSlots);
  nodes.all.forEach((node, place) => {
    const known = new Set(describe(node, nodes).flatMap((name) => (name ? (ids.get(name) ?? []) : [])));
    table.set([...known].slice(0, featureSlots), place * featureSlots);
  });
  return table;
}

function describe(node: Node, nodes: Nodes): Feature[] {
  if (node.kind === 'word') return describeWord(node, nodes);
  const { links, catalog } = nodes;
  const table = node.table.name;
  const column =
    node.kind === 'table' ? undefined : node.kind === 'column' ? node.column.name : node.formula.name;
  const mentions = [
    ...nameFeatures(links.names.filter((link) => link.table === table && link.column === column)),
    valueFeature(links.values.filter((link) => link.table === table && (!column || link.column === column))),
  ];
  const keys = catalog.joins.filter(({ from }) => from.table === table);
  switch (node.kind) {
    case 'table': {
      const isBridge = keys.length > 1 && namingColumns(node.table).length === 0;
      return ['table', isBridge && 'bridge', node.table.rowCount === 0 && 'empty', ...mentions];
    }
    case 'formula':
      return ['column', node.formula.kind, node.formula.kind === 'measure' ? 'numeric' : 'flag', ...mentions];
    case 'column': {
      const isForeign = keys.some(({ from }) => from.columns.includes(node.column.name));
      return ['column', isForeign && 'foreign', ...mentions, ...describeColumn(node.column, node.table)];
    }
  }
}

function describeColumn(column: Column, table: Table): Feature[] {
  const { profile } = column;
  const isDistinct = isUnique(table, [column.name]);
  return [
    holdsDates(column) ? 'date' : mayHoldNumbers(column) ? 'numeric' : 'textual',
    holdsYears(column) && 'years',
    yesValues(column) && 'flag',
    table.primaryKey.includes(column.name) && 'primary',
    namingColumns(table).includes(column) && 'naming',
    isDistinct && 'unique',
    !isDistinct && profile && profile.distinct <= 12 && 'few-values',
  ];
}

function describeWord({ word, at }: Node & { kind: 'word' }, nodes: Nodes): Feature[] {
  const { links } = nodes;
  const here = <Link extends Span>(all: readonly Link[]): Link[] => all.filter((link) => covers(link, at));
  const [number] = here(links.numbers);
  const mentions = [
    number && 'number',
    number?.unit && 'has-unit',
    number?.ordinal && 'ordinal',
    here(links.periods).length > 0 && 'period',
    here(links.cycles).length > 0 && 'cycle',
    ...here(links.texts).map(({ quoted }) => (quoted ? 'quoted' : 'text')),
    valueFeature(here(links.values)),
    ...nameFeatures(here(links.names)),
    ...here(links.cues).map(({ cue }) => (cue === 'period' ? 'grain' : cue)),
  ];
  const isUnlinked = word.role === 'content' && !mentions.some(Boolean);
  return [
    'word',
    word.role,
    at > 0 && /^\p{Lu}/u.test(word.text) && 'capital',
    isUnlinked && 'unlinked',
    ...mentions,
  ];
}

function valueFeature(values: readonly ValueLink[]): Feature {
  return values.length > 0 && (values.some(isSure) ? 'value-sure' : 'value-maybe');
}

/** The best kind of match to a table, and the best to a column. */
function nameFeatures(names: readonly NameLink[]): Feature[] {
  return (['table', 'column'] as const).map((kind) => {
    const ofKind = names.filter((link) => (link.column === undefined) === (kind === 'table'));
    const match = ['exact', 'partial', 'synonym'].find((best) => ofKind.some((link) => link.match === best));
    return match && `${kind}-${match}`;
  });
}
