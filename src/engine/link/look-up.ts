/** Searches the data for words that may be a value and are absent from the index's samples. */
import type { Context } from '../context.ts';
import { call, column as columnOf, literal, or, select, table } from '../sql/plan/build.ts';
import type { Expr, Select } from '../sql/plan/schema.ts';
import { QueryError } from '../ports.ts';
import { isEnglish } from '../text/spelling.ts';
import type { IndexedColumn, ValueIndex } from './value-index.ts';

/** A column whose sample has no more values than this is a list of categories, and is read whole, once. */
const mostCategories = 200;
const mostFound = 2000;

/** Texts already searched for, so that asking again costs nothing. */
const searched = new WeakMap<ValueIndex, Set<string>>();

/** Adds to the index the stored values that hold any of `texts`, and says whether it searched. */
export async function lookUp(
  texts: readonly string[],
  index: ValueIndex,
  context: Context,
): Promise<boolean> {
  const known = searched.get(index) ?? new Set<string>();
  searched.set(index, known);
  const wanted = texts.filter((text) => !known.has(text));
  const columns = index.columns.filter((column) => !column.complete);
  if (wanted.length === 0 || columns.length === 0) return false;

  // An everyday word may be a rare category, but is not worth a scan of every name and title.
  const names = wanted.filter((text) => !isEnglish(text));
  let finished = true;
  for (const column of columns) {
    if (column.size <= mostCategories) {
      const found = await read(column, {}, index, context);
      column.complete = found !== undefined && found < mostFound;
    }
    if (column.complete || names.length === 0) continue;
    const found = await read(column, holding(names, column), index, context);
    finished &&= found !== undefined;
  }
  if (finished) for (const text of wanted) known.add(text);
  return true;
}

function holding(texts: readonly string[], { table: source, column }: IndexedColumn): Partial<Select> {
  const stored = columnOf(source, column);
  // SQLite ignores the case of ASCII letters only.
  const spellings = texts.flatMap((text) => {
    const lower = text.toLowerCase();
    const capitalised = lower.replace(/(?<!\p{L})\p{L}/gu, (letter) => letter.toUpperCase());
    return /^[ -~]*$/.test(text) ? [lower] : [text, lower, capitalised, text.toUpperCase()];
  });
  const holds = (text: string): Expr => ({
    kind: 'like',
    operand: stored,
    pattern: literal(`%${text.replaceAll('%', '_')}%`),
  });
  // The shortest first, so that the whole value is kept when many others hold it.
  return { where: or(...[...new Set(spellings)].map(holds)), orderBy: [{ expr: call('length', stored) }] };
}

/** Gives the number of values read, or nothing when the query failed. */
async function read(
  column: IndexedColumn,
  clauses: Partial<Select>,
  index: ValueIndex,
  { dataset, signal, deadlineMs }: Context,
): Promise<number | undefined> {
  const stored = columnOf(column.table, column.column);
  const plan = select([stored], { ...clauses, from: table(column.table), distinct: true, limit: mostFound });
  try {
    const { rows } = await dataset.run(plan, { signal, deadlineMs, rowCap: mostFound });
    for (const [cell] of rows) index.add(column, cell);
    return rows.length;
  } catch (error) {
    if (!(error instanceof QueryError) || error.kind === 'cancelled') throw error;
    return undefined;
  }
}
