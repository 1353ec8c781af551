/** Which words of the question name what a Query reads, and which of its fields no word mentions. */
import type { JoinEdge } from '../../catalog/catalog.ts';
import { holdsDates } from '../../catalog/contents.ts';
import { namingColumns } from '../../catalog/naming.ts';
import type { NameLink, ValueLink } from '../../link/links.ts';
import type { Asked } from '../../link/readings.ts';
import { covers, overlaps } from '../../link/spans.ts';
import { formulaAt, nameOf, spread, storedColumn, tableAt, type Name } from '../../query/fields.ts';
import { unique } from '../../query/normal.ts';
import type { Field, Query } from '../../query/query.ts';
import { isField, partsOf } from '../../query/tree.ts';
import { collect } from '../../sql/plan/walk.ts';
import { nameWords } from '../../text/name-words.ts';
import { singular } from '../../text/spelling.ts';

export interface UsedNames {
  readonly links: readonly NameLink[];
  readonly unmentioned: readonly Field[];
  /** How much better the words match names that the Query passes over than those that it uses. */
  readonly shortfall: number;
}

const fieldsOf = (query: Query | undefined): Field[] => (query ? unique(partsOf(query).filter(isField)) : []);

function namesBehind(field: Field, { catalog }: Asked): Name[] {
  const own = nameOf(field);
  const inside =
    field.kind === 'named'
      ? collect(formulaAt(catalog, field).expr, 'column').map(({ source, name }) => ({
          table: source ?? field.table,
          column: name,
        }))
      : spread(catalog, field, 'group').filter(isField).map(nameOf);
  // A key stands for the table that it points at.
  const pointedAt = catalog.joins
    .filter(({ from }) => from.table === own.table && from.columns[0] === own.column)
    .map(({ to }) => ({ table: to.table, column: to.columns[0] }));
  return [own, ...inside, ...pointedAt, ...(field.via ? [field.via] : [])];
}

/** Whether the question names the field, or one of `values` that it holds, or implies it. */
function isMentioned(field: Field, { catalog, links }: Asked, values: readonly ValueLink[]): boolean {
  const { names, periods, cycles, cues } = links;
  const { table, column } = nameOf(field);
  const isFor = (link: Name): boolean =>
    link.table === table && (column === undefined || link.column === column);
  // A table is not mentioned by a word for what one of its keys points at.
  const isOwn = (link: NameLink): boolean =>
    column !== undefined ||
    !catalog.joins.some(({ from }) => from.table === link.table && from.columns[0] === link.column) ||
    !names.some((other) => !other.column && other.table !== link.table && overlaps(other, link));
  if (names.some((link) => isFor(link) && isOwn(link)) || values.some(isFor)) return true;
  if (field.kind !== 'column') return false;
  const stored = storedColumn(catalog, field);
  const isAboutTime = periods.length + cycles.length > 0 || cues.some(({ cue }) => cue === 'period');
  return (holdsDates(stored) && isAboutTime) || namingColumns(tableAt(catalog, field)).includes(stored);
}

export function usedNames(
  query: Query,
  edges: readonly JoinEdge[],
  values: readonly ValueLink[],
  asked: Asked,
): UsedNames {
  const { words, names } = asked.links;
  const [fields, before] = [fieldsOf(query), fieldsOf(asked.last)];
  const used: Name[] = [
    // A follow-up may name what it takes away.
    ...[...fields, ...before].flatMap((field) => namesBehind(field, asked)),
    ...edges
      .flatMap(({ from, to }) => [from, to])
      .flatMap(({ table, columns }) => columns.map((column) => ({ table, column }))),
    ...partsOf(query).flatMap((part) => (part.kind === 'pipeline' ? [{ table: part.table }] : [])),
  ];
  // "Ships" are the rows of a table that names them in `ship_name`, whatever it is called itself.
  const namesRows = (link: NameLink): boolean =>
    link.match === 'partial' &&
    namingColumns(tableAt(asked.catalog, link)).some(
      ({ name }) =>
        name === link.column &&
        nameWords(name).join(' ') ===
          `${words
            .slice(link.from, link.to)
            .map(({ reads }) => singular(reads))
            .join(' ')} name`,
    );
  const links = names.filter((link) =>
    used.some(
      ({ table, column }) =>
        table === link.table && (link.column === undefined || link.column === column || namesRows(link)),
    ),
  );
  const bestAt = (among: readonly NameLink[], at: number): number =>
    Math.max(0, ...among.filter((link) => covers(link, at)).map(({ score }) => score));
  const shortfalls = words.map(({ role }, at) =>
    role === 'content' && bestAt(links, at) > 0 ? bestAt(names, at) - bestAt(links, at) : 0,
  );
  return {
    links,
    unmentioned: unique([...before, ...fields])
      .slice(before.length)
      .filter((field) => !isMentioned(field, asked, values)),
    shortfall: shortfalls.reduce((a, b) => a + b, 0),
  };
}
