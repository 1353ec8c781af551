/** What columns are for, as far as their types, names and profiles tell. */
import type { Column, Table } from '../../catalog/catalog.ts';
import { isUnique } from '../../catalog/lookup.ts';
import { singularWords } from '../../catalog/names.ts';
import { nameWords } from '../../link/names.ts';
import { isNumeric, isTemporal } from '../../sql/plan/types.ts';

export function holdsDates({ type, profile }: Column): boolean {
  return isTemporal(type) || profile?.textHolds === 'date' || profile?.textHolds === 'timestamp';
}

const numberHolders = new WeakMap<Column, boolean>();

/** Also true of text such as "12 kg", and of a column with no values to judge by. */
export function mayHoldNumbers(column: Column): boolean {
  if (isNumeric(column.type) || column.type === 'boolean') return true;
  if (holdsDates(column)) return false;
  const values = column.profile?.frequent ?? [];
  const holds =
    numberHolders.get(column) ??
    values.filter(({ value }) => /^\s*[-+.]?\d/.test(String(value))).length * 2 >= values.length;
  numberHolders.set(column, holds);
  return holds;
}

export function holdsYears({ profile }: Column): boolean {
  return [profile?.min, profile?.max].every((end) => /^(1[5-9]|2[01])\d\d$/.test(String(end)));
}

const namings = new WeakMap<Table, readonly Column[]>();

/** The columns by which a person would tell one row from another; none when the table has no such column. */
export function namingColumns(table: Table): readonly Column[] {
  const known = namings.get(table) ?? findNaming(table);
  namings.set(table, known);
  return known;
}

function findNaming(table: Table): Column[] {
  const texts = table.columns.filter(
    (column) => column.type === 'text' && !column.hidden && !holdsDates(column),
  );
  const own = singularWords(nameWords(table.name).join(' '));
  const wordsOf = (column: Column): string[] => singularWords(nameWords(column.name).join(' '));
  const rest = (column: Column): string =>
    wordsOf(column)
      .filter((word) => !own.includes(word))
      .join(' ');
  const named = (pattern: RegExp): Column | undefined => texts.find((column) => pattern.test(rest(column)));

  const whole = named(/^(full |display )?name$/);
  const first = named(/^(first|given|personal|fore) ?name$/);
  const last = named(/^(last|family|sur) ?name$/);
  if (last && (first ?? whole)) return [first ?? whole!, last];
  const isVaried = ({ profile }: Column): boolean =>
    !profile || profile.sampled || profile.distinct * 2 > (table.rowCount ?? 0);
  const single =
    whole ??
    last ??
    named(/^$/) ??
    texts.find((column) => /^(title|label|subject|headline)$/.test(rest(column)) && isVaried(column)) ??
    texts.find((column) => /\b(name|title)\b/.test(rest(column)) && isVaried(column)) ??
    texts.find((column) => /^(description|code|number|reference)$/.test(rest(column)) && isVaried(column)) ??
    texts.slice(0, 1).find((column) => table.columns.indexOf(column) < 2 && isUnique(table, [column.name]));
  return single ? [single] : [];
}
