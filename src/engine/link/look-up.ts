/** Searches the data for words that look like a value and are absent from the index's samples. */
import type { Context } from '../context.ts';
import { call, column as columnOf, literal, or, select, table } from '../plan/build.ts';
import type { Expr } from '../plan/schema.ts';
import { QueryError } from '../ports.ts';
import type { IndexedColumn, ValueIndex } from './value-index.ts';

const mostFound = 200;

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
  const wanted = [...new Set(texts.map((text) => text.toLowerCase()))].filter((text) => !known.has(text));
  const columns = index.columns.filter((column) => !column.complete);
  if (wanted.length === 0 || columns.length === 0) return false;

  let finished = true;
  for (const column of columns) finished = (await search(column, wanted, index, context)) && finished;
  if (finished) for (const text of wanted) known.add(text);
  return true;
}

async function search(
  column: IndexedColumn,
  texts: readonly string[],
  index: ValueIndex,
  { dataset, signal, deadlineMs }: Context,
): Promise<boolean> {
  const stored = columnOf(column.table, column.column);
  const holds = (text: string): Expr => ({
    kind: 'like',
    operand: call('lower', stored),
    pattern: literal(`%${text.replace(/[%_]/g, '_')}%`),
  });
  const plan = select([stored], {
    from: table(column.table),
    distinct: true,
    where: or(...texts.map(holds)),
    // The shortest first, so that the whole value is kept when many others hold it.
    orderBy: [{ expr: call('length', stored) }],
    limit: mostFound,
  });
  try {
    const { rows } = await dataset.run(plan, { signal, deadlineMs });
    for (const [cell] of rows) index.add(column, cell);
    return true;
  } catch (error) {
    if (!(error instanceof QueryError) || error.kind === 'cancelled') throw error;
    return false;
  }
}
