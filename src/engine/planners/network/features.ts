/** What the encoder is told of each node, beside its words. */
import { nameOf } from '../../query/fields.ts';
import type { Column, Table } from '../../catalog/catalog.ts';
import { holdsDates, holdsYears, mayHoldNumbers } from '../../catalog/contents.ts';
import { isUnique } from '../../catalog/lookup.ts';
import { namingColumns } from '../../catalog/naming.ts';
import { eventDates, roleOf } from '../../catalog/roles.ts';
import { isSure, type NameLink, type Span, type ValueLink } from '../../link/links.ts';
import { covers, overlaps } from '../../link/spans.ts';
import { collect, isField, partsOf } from '../../query/tree.ts';
import { type Node, type Nodes, type SchemaNode } from './nodes.ts';
import vocabulary from './vocabulary.json';

export const featureSlots = 14;
const ids = new Map(vocabulary.features.map((name, id) => [name, id]));

type Feature = string | false | undefined;

/** `featureSlots` numbers for each of `places`, padded with zeros. */
export function featuresOf(nodes: Nodes, places: readonly number[]): Int32Array {
  const table = new Int32Array(places.length * featureSlots);
  const used = (nodes.last ? partsOf(nodes.last).filter(isField) : []).map((field) =>
    nodes.placeOf(nameOf(field)),
  );
  places.forEach((place, at) => {
    const names = [used.includes(place) && 'used-before', ...describe(nodes.all[place]!, nodes)];
    const known = new Set(names.flatMap((name) => (name ? (ids.get(name) ?? []) : [])));
    table.set([...known].slice(0, featureSlots), at * featureSlots);
  });
  return table;
}

function describe(node: Node, nodes: Nodes): Feature[] {
  switch (node.kind) {
    case 'word':
      return describeWord(node, nodes);
    case 'stored': {
      const { table, column } = nameOf(nodes.schemaAt(node.owner).field);
      const isOwn = (link: ValueLink): boolean =>
        link.table === table && link.column === column && link.values.includes(node.value);
      return ['stored', valueFeature(nodes.links.values.filter(isOwn))];
    }
    case 'earlier':
      return [
        'earlier',
        `earlier-${node.slot === 'stage' ? node.part.kind : node.slot}`,
        collect(node.part, 'dates', 'relative', 'period', 'cycle').length > 0 && 'earlier-period',
      ];
    default:
      return describeName(node, nodes);
  }
}

function describeName(node: SchemaNode, nodes: Nodes): Feature[] {
  const { links, catalog } = nodes;
  const { table, column } = nameOf(node.field);
  const own = links.names.filter((link) => link.table === table && link.column === column);
  const mentions = [
    ...nameFeatures(own),
    own.some((link) => links.names.every((other) => !overlaps(other, link) || other.score <= link.score)) &&
      'best-match',
    valueFeature(links.values.filter((link) => link.table === table && (!column || link.column === column))),
  ];
  const keys = catalog.joins.filter(({ from }) => from.table === table);
  const whole = catalog.tables.find(({ name }) => name === table)!;
  switch (node.kind) {
    case 'table': {
      const isBridge = keys.length > 1 && namingColumns(whole).length === 0;
      const isLargest = catalog.tables.every(({ rowCount = 0 }) => rowCount <= (whole.rowCount ?? 0));
      return [
        'table',
        isLargest && 'largest',
        isBridge && 'bridge',
        whole.rowCount === 0 && 'empty',
        ...mentions,
      ];
    }
    case 'formula':
      return ['column', node.formula.kind, node.formula.kind === 'measure' ? 'numeric' : 'flag', ...mentions];
    case 'column': {
      const isForeign = keys.some(({ from }) => from.columns.includes(node.column.name));
      const role = roleOf(whole, node.column, catalog);
      const isEntity = role === 'identifier' && !isForeign && node.column.profile?.repeats;
      return [
        'column',
        role !== 'text' && role,
        isForeign && 'foreign',
        isEntity && 'entity',
        eventDates(whole, catalog)[0] === node.column && 'main-date',
        ...mentions,
        ...describeColumn(node.column, whole),
      ];
    }
  }
}

function describeColumn(column: Column, table: Table): Feature[] {
  const { profile } = column;
  const isDistinct = isUnique(table, [column.name]);
  return [
    holdsDates(column) ? 'date' : mayHoldNumbers(column) ? 'numeric' : 'textual',
    holdsYears(column) && 'years',
    table.primaryKey.includes(column.name) && 'primary',
    namingColumns(table).includes(column) && 'naming',
    isDistinct && 'unique',
    !isDistinct && profile && profile.distinct <= 12 && 'few-values',
    table.columns.find(holdsDates) === column && 'first-date',
    Boolean(profile?.nullShare) && 'has-nulls',
    column.per !== undefined && 'per-entity',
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
