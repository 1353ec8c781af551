/** The two sides of a game, which a table keeps in two columns. */
import type { Catalog } from '../catalog/catalog.ts';
import { nameWords } from '../text/name-words.ts';
import { tableAt } from './fields.ts';
import type { Expr } from './query.ts';

const side = /\b(home|away|visitor|visiting)\b/;

export function saysSide(question: string): boolean {
  return /\b(home|away|host|visit|road\b|against|vs\b|versus)/i.test(question);
}

/** `away_team` for `home_team`, and the same by way of a key. */
export function otherSide(catalog: Catalog, field: Expr): Expr | undefined {
  if (field.kind !== 'column' && field.kind !== 'rows') return undefined;
  const own = field.via ?? (field.kind === 'column' ? field : undefined);
  const words = (name: string): string => nameWords(name).join(' ');
  if (!own || !side.test(words(own.column))) return undefined;
  const twin = tableAt(catalog, own).columns.find(
    ({ name, hidden }) =>
      !hidden &&
      name !== own.column &&
      words(name).replace(side, '|') === words(own.column).replace(side, '|'),
  );
  if (!twin) return undefined;
  return field.kind === 'column' && !field.via
    ? { ...field, column: twin.name }
    : { ...field, via: { table: own.table, column: twin.name } };
}
