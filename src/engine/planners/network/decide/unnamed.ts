/** Columns that a question means only where it names them: a deadline, a second date, one side of a game. */
import { eventDates, isDeadline } from '../../../catalog/roles.ts';
import type { NameLink } from '../../../link/links.ts';
import { overlaps } from '../../../link/spans.ts';
import { isLaterDateKey, nameOf, storedColumn, tableAt, type Name } from '../../../query/fields.ts';
import type { Expr } from '../../../query/query.ts';
import { otherSide, saysSide } from '../../../query/home-and-away.ts';
import { columnOf, is, isField, partsOf } from '../../../query/tree.ts';
import { same } from '../../../sql/plan/walk.ts';
import { nameWords } from '../../../text/name-words.ts';
import type { Nodes } from '../nodes.ts';

const dateWords = ['date', 'time', 'key', 'id', 'sk', 'at', 'on'];

/** By a link, by the start of one of its words ("shipped" for `ShipDateKey`), or in the last Query. */
function isNamed({ links, last }: Nodes, name: Name): boolean {
  const isOutdone = (link: NameLink): boolean =>
    links.names.some((other) => overlaps(other, link) && other.score > link.score);
  const own = nameWords(name.column!).filter((word) => !dateWords.includes(word));
  return (
    links.names.some(
      (link) => link.table === name.table && link.column === name.column && !isOutdone(link),
    ) ||
    links.words.some(({ reads }) => own.some((word) => reads.includes(word.slice(0, 4)))) ||
    (last ? partsOf(last).filter(isField) : []).some(
      (field) => same(nameOf(field), name) || same(field.via, name),
    )
  );
}

/** Of several keys to a calendar, the first is meant unless another is named. */
export function isUnnamedDateKey(nodes: Nodes, place: number): boolean {
  const { catalog } = nodes;
  const name = nameOf(nodes.schemaAt(place).field);
  const edge = catalog.joins.find(({ from }) => from.table === name.table && from.columns[0] === name.column);
  return edge !== undefined && isLaterDateKey(catalog, edge) && !isNamed(nodes, name);
}

/** "In 2023" is not about a deadline, where the row or its one dated parent says when it happened. */
export function dateMeant(nodes: Nodes, date: Expr): Expr {
  const { catalog } = nodes;
  if (
    !is(date, 'column') ||
    date.via ||
    !isDeadline(storedColumn(catalog, date)) ||
    isNamed(nodes, nameOf(date))
  )
    return date;
  const firstOf = (table: string): Expr[] =>
    eventDates(tableAt(catalog, { table }), catalog)
      .filter((each) => !isDeadline(each) && !each.hidden)
      .slice(0, 1)
      .map(({ name }) => columnOf(table, name));
  const ofParents = catalog.joins
    .filter(({ from }) => from.table === date.table)
    .flatMap(({ to }) => firstOf(to.table));
  return firstOf(date.table)[0] ?? (ofParents.length === 1 ? ofParents[0]! : date);
}

/** A test as it is meant: of the date on which a row happened, and of either side of a game. */
export function testMeant(nodes: Nodes, test: Expr, isAlone: boolean): Expr {
  if (!is(test, 'compare') || test.op !== '=') return test;
  if (is(test.right, 'dates', 'relative')) return { ...test, left: dateMeant(nodes, test.left) };
  const other = isAlone && is(test.right, 'literal') && otherSide(nodes.catalog, test.left);
  const isSaid =
    nodes.last ||
    saysSide(nodes.links.question) ||
    /\b(w[io]n|los|beat|scor|conced)/i.test(nodes.links.question);
  return other && !isSaid ? { kind: 'or', parts: [test, { ...test, left: other }] } : test;
}
