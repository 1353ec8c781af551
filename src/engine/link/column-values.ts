/** Values that follow from what columns are for: yes-or-no flags, and names kept in two columns. */
import type { Catalog } from '../catalog/catalog.ts';
import { partOfName } from '../catalog/naming.ts';
import { yesValues } from '../catalog/contents.ts';
import type { NameLink, ValueLink } from './links.ts';
import { columnAt } from '../catalog/lookup.ts';

export function flagLinks(names: readonly NameLink[], catalog: Catalog): ValueLink[] {
  return names.flatMap(({ from, to, table, column: name, formula, score }): ValueLink[] => {
    if (!name || formula || score < 0.5) return [];
    const column = columnAt(catalog, { table, column: name });
    const values = column && yesValues(column);
    return values ? [{ from, to, table, column: name, values, match: 'flag', score }] : [];
  });
}

/** Adds a link for each first name that stands beside a last name of the same table, in place of the two. */
export function withFullNames(links: readonly ValueLink[]): ValueLink[] {
  const whole = links.filter((link) => link.match === 'exact' || link.match === 'typo');
  const pairs = whole.flatMap((first) => {
    if (partOfName(first.column) !== 'first') return [];
    return whole
      .filter((last) => last.table === first.table && (last.from === first.to || last.to === first.from))
      .filter((last) => partOfName(last.column) === 'last')
      .map((last): ValueLink => ({
        ...first,
        from: Math.min(first.from, last.from),
        to: Math.max(first.to, last.to),
        match: last.match === 'typo' ? 'typo' : first.match,
        score: Math.min(first.score, last.score),
        also: { column: last.column, values: last.values },
      }));
  });
  const isHalf = (link: ValueLink): boolean =>
    pairs.some(
      (pair) => pair.from <= link.from && link.to <= pair.to && link.to - link.from < pair.to - pair.from,
    );
  return [...pairs, ...links.filter((link) => !isHalf(link))];
}
