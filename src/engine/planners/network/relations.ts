/** How each two nodes relate: which words match which names and values, and how the keys run. */
import { nameOf, type Name } from '../../query/fields.ts';
import { isSure, type PeriodLink, type Span } from '../../link/links.ts';
import { fileUnder } from '../../link/spans.ts';
import { inUnitOf } from '../../link/units.ts';
import type { Column } from '../../catalog/catalog.ts';
import { holdsDates, holdsYears } from '../../catalog/contents.ts';
import { collect, isField, partsOf } from '../../query/tree.ts';
import type { Node, Nodes } from './nodes.ts';
import vocabulary from './vocabulary.json';

const ids = new Map(vocabulary.relations.map((name, id) => [name, id]));
/** Added to a relation that is seen from its other end. */
const reversed = vocabulary.relations.length;

const nameRelations = {
  table: { synonym: 'synonym-of-table', partial: 'part-of-table', exact: 'names-table' },
  column: { synonym: 'synonym-of-column', partial: 'part-of-column', exact: 'names-column' },
} as const;

type Relate = (from: number, to: number, relation: string, symmetric?: boolean) => void;

/** A square table over `places`, row by row. Stronger relations are written later, over weaker ones. */
export function relationsOf(nodes: Nodes, places: readonly number[]): Int32Array {
  const size = places.length;
  const table = new Int32Array(size * size);
  const seenAs = new Int32Array(nodes.all.length).fill(-1);
  places.forEach((place, at) => (seenAs[place] = at));
  const relate: Relate = (fromPlace, toPlace, relation, symmetric) => {
    const [from, to] = [seenAs[fromPlace] ?? -1, seenAs[toPlace] ?? -1];
    if (from < 0 || to < 0) return;
    const id = ids.get(relation)!;
    table[from * size + to] = id;
    table[to * size + from] = symmetric ? id : id + reversed;
  };
  for (let a = 0; a < size; a++) {
    for (let b = a + 1; b < size; b++) relateKinds(nodes.all, places[a]!, places[b]!, relate);
  }
  relateLineage(nodes, places, relate);
  relateKeys(nodes, relate);
  relateMentions(nodes, relate);
  relateStored(nodes, relate);
  relateEarlier(nodes, relate);
  for (const place of places) relate(place, place, 'self', true);
  return table;
}

function relateKinds(all: readonly Node[], a: number, b: number, relate: Relate): void {
  const [first, second] = [all[a]!, all[b]!];
  if (second.kind === 'word') return relate(a, b, 'words', true);
  if (second.kind === 'earlier' || first.kind === 'earlier') {
    const isPair = first.kind === 'earlier';
    return relate(
      a,
      b,
      isPair ? 'earlier-parts' : first.kind === 'word' ? 'word-earlier' : 'earlier-other',
      isPair,
    );
  }
  if (second.kind === 'stored' || first.kind === 'stored') {
    if (first.kind === 'word') return relate(a, b, 'word-stored');
    const owner = first.kind === 'stored' ? first.owner : a;
    if (second.kind !== 'stored' || second.owner !== owner) return relate(a, b, 'stored-other', true);
    return first.kind === 'stored' ? relate(a, b, 'stored-siblings', true) : relate(b, a, 'stored-in');
  }
  if (first.kind === 'word') return relate(a, b, second.kind === 'table' ? 'word-table' : 'word-column');
  const isSameTable = first.table === second.table;
  if (first.kind !== 'table') {
    if (second.kind === 'table') return relate(a, b, 'column-table');
    return relate(a, b, isSameTable ? 'same-table' : 'columns', true);
  }
  if (second.kind === 'table') return relate(a, b, 'tables', true);
  const isKey = second.kind === 'column' && first.table.primaryKey.includes(second.column.name);
  relate(b, a, !isSameTable ? 'column-table' : isKey ? 'primary-key-of' : 'column-of');
}

/** Of several columns with one name, the one that is meant mostly lies few keys above what is counted. */
function relateLineage(nodes: Nodes, places: readonly number[], relate: Relate): void {
  const byTable = new Map<string, number[]>();
  const schema = new Set(nodes.schema);
  for (const place of places)
    if (schema.has(place)) fileUnder(byTable, nodes.schemaAt(place).table.name, place);
  for (const [table, own] of byTable) {
    const seen = new Set([table]);
    let level = [table];
    for (const relation of ['below-parent', 'below-grandparent', 'below-ancestor', 'below-ancestor']) {
      const keys = nodes.catalog.joins.filter(({ from }) => level.includes(from.table));
      level = keys.map(({ to }) => to.table).filter((parent) => !seen.has(parent) && seen.add(parent));
      for (const above of level.flatMap((parent) => byTable.get(parent) ?? []))
        for (const place of own) relate(place, above, relation);
    }
  }
}

function relateKeys(nodes: Nodes, relate: Relate): void {
  const { joins } = nodes.catalog;
  const placeOf = (table: string, column?: string): number => nodes.placeOf({ table, column });
  for (const { name } of nodes.tables) {
    const neighbours = joins.flatMap(({ from, to }) =>
      from.table === name ? [to.table] : to.table === name ? [from.table] : [],
    );
    for (const a of neighbours) for (const b of neighbours) relate(placeOf(a), placeOf(b), 'two-steps', true);
  }
  for (const { from, to } of joins) {
    relate(placeOf(from.table), placeOf(to.table), 'child-of');
    from.columns.forEach((column, at) => {
      relate(placeOf(from.table, column), placeOf(to.table, to.columns[at]), 'key-to');
      if (from.table !== to.table) relate(placeOf(from.table, column), placeOf(to.table), 'points-at');
    });
  }
}

/** Whether a column of dates or years runs into a period. */
function reaches(column: Column, { start, end }: PeriodLink): boolean {
  const [min, max] = [column.profile?.min, column.profile?.max].map(String);
  return (holdsDates(column) || holdsYears(column)) && min! < end && max! >= start.slice(0, max!.length);
}

function relateMentions(nodes: Nodes, relate: Relate): void {
  const { names, values, numbers, periods, cycles, texts } = nodes.links;
  const mark = marker(relate);
  for (const span of [...names.filter(({ match }) => match === 'exact'), ...values, ...periods, ...texts]) {
    for (let at = span.from; at < span.to; at++) mark(span, at, 'same-mention', true);
  }
  const isReached = (period: PeriodLink): boolean =>
    nodes.tables.some(({ columns }) => columns.some((column) => reaches(column, period)));
  for (const place of nodes.schema) {
    const node = nodes.schemaAt(place);
    if (node.kind !== 'column') continue;
    const { name, profile } = node.column;
    const inRange = numbers.filter((number) => {
      const value = inUnitOf(number, name);
      return Number(profile?.min ?? NaN) <= value && value <= Number(profile?.max);
    });
    const dated = periods.filter((period) => reaches(node.column, period) || !isReached(period));
    const spans = holdsDates(node.column)
      ? [...dated, ...cycles]
      : [...inRange, ...(holdsYears(node.column) ? dated : [])];
    for (const span of spans) mark(span, place, 'in-range-of');
  }
  for (const link of names) {
    if (link.column && link.match === 'exact')
      mark(link, nodes.placeOf({ table: link.table }), 'names-column-of');
  }
  for (const link of values) {
    mark(link, nodes.placeOf(link), 'maybe-value-of');
    if (isSure(link)) mark(link, nodes.placeOf({ table: link.table }), 'value-in-table');
  }
  for (const match of ['synonym', 'partial', 'exact'] as const) {
    for (const link of names.filter((name) => name.match === match)) {
      mark(link, nodes.placeOf(link), nameRelations[link.column === undefined ? 'table' : 'column'][match]);
    }
  }
  for (const link of values.filter(isSure)) mark(link, nodes.placeOf(link), 'value-of');
}

/** Relates each word of a span to a node. */
function marker(relate: Relate) {
  return ({ from, to }: Span, place: number, relation: string, symmetric?: boolean): void => {
    for (let at = from; at < to; at++) relate(at, place, relation, symmetric);
  };
}

function relateStored(nodes: Nodes, relate: Relate): void {
  for (const place of nodes.stored) {
    const { value, owner } = nodes.at(place, 'stored')!;
    for (const link of nodes.links.values) {
      if (nodes.placeOf(link) === owner && link.values.includes(value)) marker(relate)(link, place, 'spells');
    }
  }
}

/** A word may give another value for an earlier condition, name what it tested, or say its value again. */
function relateEarlier(nodes: Nodes, relate: Relate): void {
  const { names, values, periods, cycles, numbers } = nodes.links;
  const mark = marker(relate);
  for (const place of nodes.earlier) {
    const { part } = nodes.at(place, 'earlier')!;
    const fields = partsOf(part)
      .filter(isField)
      .map((field) => nodes.placeOf(nameOf(field)));
    const literals = collect(part, 'literal').map(({ value }) => value);
    const isUsed = (link: Name): boolean => fields.includes(nodes.placeOf(link));
    for (const field of fields) relate(place, field, 'uses');
    for (const link of names.filter(isUsed)) mark(link, place, 'names-field-of');
    if (collect(part, 'dates', 'relative', 'period', 'cycle').length > 0)
      for (const span of [...periods, ...cycles]) mark(span, place, 'value-for');
    if (part.kind === 'top' || literals.some((value) => typeof value === 'number'))
      for (const span of numbers) mark(span, place, 'value-for');
    for (const link of values.filter(isUsed))
      mark(link, place, link.values.some((value) => literals.includes(value)) ? 'value-in' : 'value-for');
  }
}
