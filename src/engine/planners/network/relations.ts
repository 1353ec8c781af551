/** How each two nodes relate: which words match which names and values, and how the keys run. */
import type { Span } from '../../link/links.ts';
import { inUnitOf } from '../../link/units.ts';
import { holdsDates } from './column-kinds.ts';
import { isSure } from './features.ts';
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

/** A square table, row by row. Stronger relations are written later, over weaker ones. */
export function relationsOf(nodes: Nodes): Int32Array {
  const size = nodes.all.length;
  const table = new Int32Array(size * size);
  const relate: Relate = (from, to, relation, symmetric) => {
    if (from < 0 || to < 0) return;
    const id = ids.get(relation)!;
    table[from * size + to] = id;
    table[to * size + from] = symmetric ? id : id + reversed;
  };
  for (let a = 0; a < size; a++) {
    for (let b = a + 1; b < size; b++) relateKinds(nodes.all, a, b, relate);
  }
  relateKeys(nodes, relate);
  relateMentions(nodes, relate);
  for (let a = 0; a < size; a++) relate(a, a, 'self', true);
  return table;
}

function relateKinds(all: readonly Node[], a: number, b: number, relate: Relate): void {
  const [first, second] = [all[a]!, all[b]!];
  if (second.kind === 'word') return relate(a, b, 'words', true);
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

function relateKeys(nodes: Nodes, relate: Relate): void {
  const { joins } = nodes.catalog;
  const placeOf = (table: string, column?: string): number => nodes.placeOf({ table, column });
  for (const { name } of nodes.catalog.tables) {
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

function relateMentions(nodes: Nodes, relate: Relate): void {
  const { names, values, numbers, periods, cycles, texts } = nodes.links;
  const mark = ({ from, to }: Span, place: number, relation: string, symmetric?: boolean): void => {
    for (let at = from; at < to; at++) relate(at, place, relation, symmetric);
  };
  for (const span of [...names.filter(({ match }) => match === 'exact'), ...values, ...periods, ...texts]) {
    for (let at = span.from; at < span.to; at++) mark(span, at, 'same-mention', true);
  }
  for (const place of nodes.schema) {
    const node = nodes.schemaAt(place);
    if (node.kind !== 'column') continue;
    const { name, profile } = node.column;
    const inRange = numbers.filter((number) => {
      const value = inUnitOf(number, name);
      return Number(profile?.min ?? NaN) <= value && value <= Number(profile?.max);
    });
    for (const span of holdsDates(node.column) ? [...periods, ...cycles] : inRange)
      mark(span, place, 'in-range-of');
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
