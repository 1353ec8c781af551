/** Values that the Query sought in one column, where another holds them too and no word says which. */
import { namingColumns } from '../../catalog/naming.ts';
import type { ValueLink } from '../../link/links.ts';
import type { Asked } from '../../link/readings.ts';
import { tableAt } from '../../query/fields.ts';
import type { Query } from '../../query/query.ts';
import { collect } from '../../query/tree.ts';

/** "From Oslo" and "to Oslo" do say which. */
const directions = /^(from|to|into|of|leaving|towards?)$/;

/** The rivals that count are labelled in the question, stand beside the column, or name a thing of their own where the column names none. */
export function rivalValues(query: Query, stored: readonly ValueLink[], asked: Asked): ValueLink[] {
  const { links, catalog, last } = asked;
  const isRead = (some: Query | undefined, { table, column }: ValueLink): boolean =>
    some !== undefined &&
    collect(some, 'column').some((each) => each.table === table && each.column === column);
  const isName = (link: ValueLink): boolean =>
    namingColumns(tableAt(catalog, link)).some(({ name }) => name === link.column);
  const areJoined = (...ends: ValueLink[]): boolean =>
    catalog.joins.some(({ from, to }) =>
      [from, to].every((key) =>
        ends.some(({ table, column }) => key.table === table && key.columns[0] === column),
      ),
    );
  // As in "the town York".
  const isLabelled = (link: ValueLink): boolean =>
    links.names.some(
      ({ table, column, to, match }) =>
        to === link.from &&
        match === 'exact' &&
        table === link.table &&
        (column ? column === link.column : isName(link)),
    );
  return stored.flatMap((link) => {
    const isNamed = links.names.some(({ table, column }) => table === link.table && column === link.column);
    if (isRead(last, link) || link.match === 'flag') return [];
    const isDirected = directions.test(links.words[link.from - 1]?.reads ?? '');
    const isAsLikely = (other: ValueLink): boolean =>
      !isName(link) && (other.table === link.table ? !isDirected : isName(other));
    return links.values.filter(
      (other) =>
        other.from === link.from &&
        other.to === link.to &&
        other.score >= link.score &&
        !isRead(query, other) &&
        other !== link &&
        !areJoined(link, other) &&
        (isLabelled(other) ? !isLabelled(link) : !isNamed && isAsLikely(other)),
    );
  });
}
