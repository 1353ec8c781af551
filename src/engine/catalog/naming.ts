/** The columns that tell a table's rows apart: for the database, and for a person. */
import { nameWords } from '../text/name-words.ts';
import type { Catalog, Column, Table } from './catalog.ts';
import { holdsDates } from './contents.ts';
import { findColumn, isUnique } from './lookup.ts';
import { singularWords } from './names.ts';
import { remembered } from '../remembered.ts';

const codeListColumns = 3;
const longestLabel = 80;

/** None where no key is declared, pointed at or plain to see. */
export function keyColumns({ joins }: Pick<Catalog, 'joins'>, table: Table): Column[] {
  const keys = joins.filter(
    ({ to, cardinality }) => to.table === table.name && cardinality !== 'many-to-many',
  );
  const pointedAt = keys.find(({ to }) => to.columns[0] === table.columns[0]?.name) ?? keys[0];
  const names = table.primaryKey.length > 0 ? table.primaryKey : pointedAt?.to.columns;
  if (names) return names.flatMap((name) => findColumn(table, name) ?? []);
  const isKey = ({ name, type, profile }: Column): boolean =>
    type !== 'real' && !profile?.nullShare && isUnique(table, [name]) === true;
  return table.columns.slice(0, 1).filter(isKey);
}

/** The columns by which a person would tell one row from another; none when the table has no such column. */
export const namingColumns = remembered(findNaming);

function findNaming(table: Table): readonly Column[] {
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
  const first = named(/^(first|given|personal|fore) ?name$|^first$/);
  const last = named(/^(last|family|sur) ?name$/) ?? (first && named(/^last$/));
  if (last && (first ?? whole)) return [first ?? whole!, last];
  const isVaried = ({ profile }: Column): boolean =>
    !profile || profile.sampled || profile.distinct * 2 > (table.rowCount ?? 0);
  const isShort = ({ profile }: Column): boolean =>
    profile?.nullShare === 0 && profile.frequent.every(({ value }) => String(value).length <= longestLabel);
  const single =
    whole ??
    last ??
    texts.find((column) => rest(column) === '' && wordsOf(column).at(-1) !== 'code') ??
    texts.find((column) => /^(title|label|subject|headline)$/.test(rest(column)) && isVaried(column)) ??
    texts.find((column) => /\b(name|title)\b/.test(rest(column)) && isVaried(column)) ??
    // A list of codes is there to say what they mean.
    texts.find(
      (column) =>
        table.columns.length <= codeListColumns &&
        /\bdescription$/.test(rest(column)) &&
        isShort(column) &&
        isVaried(column),
    ) ??
    named(/^$/) ??
    texts.find((column) => /^(description|code|number|reference)$/.test(rest(column)) && isVaried(column)) ??
    texts.slice(0, 1).find((column) => table.columns.indexOf(column) < 2 && isUnique(table, [column.name]));
  return single ? [single] : [];
}

export function partOfName(column: string): 'first' | 'last' | undefined {
  const name = nameWords(column).join(' ');
  if (/\b(first|given|personal|fore) ?name|name first|^first$/.test(name)) return 'first';
  return /\b(last|family|sur) ?name|name last|^last$/.test(name) ? 'last' : undefined;
}
