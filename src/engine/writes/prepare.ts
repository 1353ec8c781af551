/** From a request to the one statement that a preview may run: plan, bind, ground, compile. It only reads. */
import { limits } from '../limits.ts';
import { aggregate, column, output, select, table as tableSource } from '../sql/plan/build.ts';
import { fail, PlanFault } from '../sql/plan/fault.ts';
import { sourceName } from '../sql/plan/names.ts';
import { nounFor } from '../text/wording.ts';
import type { Plan, Select } from '../sql/plan/schema.ts';
import { QueryError } from '../ports.ts';
import { bindChange, type BoundChange } from './bind.ts';
import { compileChange, type CompiledChange } from './compile.ts';
import { liftChange } from './lift.ts';
import { changeLimits, tooManyRows, type ChangePlan, type ChangeContext } from './plan.ts';
import { readChange } from './reading.ts';
import { planWords, type Planned } from './words/plan-words.ts';

export interface PreparedChange extends CompiledChange {
  readonly kind: ChangePlan['kind'];
  readonly table: string;
  readonly reading: string;
  /** What the person should know before they confirm. */
  readonly notes: readonly string[];
}

export type Prepared =
  | { readonly ok: true; readonly change: PreparedChange }
  | { readonly ok: false; readonly reason: string; readonly reading?: string };

const sqlOpening =
  /^(--|\/\*|with\s|select\s|(insert|replace)\s+(or\s+\w+\s+)?into\s|delete\s+from\s|update\s[^]*?\sset\s[^]*=|(create|drop|alter)\s+(table|view|index|trigger)\s|pragma\s|attach\s|vacuum\b|truncate\s|begin\b)/i;

async function planTyped(sql: string, context: ChangeContext): Promise<BoundChange> {
  const { catalog } = context.dataset;
  const change = bindChange(await liftChange(sql, catalog), catalog);
  // The binder would join it, where SQLite would not.
  const [join] = (change.plan.kind !== 'insert' && (change.selects[0]!.plan as Select).joins) || [];
  if (join)
    fail(
      'column',
      `This names a column of ${sourceName(join.source)}, which is another table. Use a subquery.`,
    );
  return change;
}

async function plan(
  text: string,
  context: ChangeContext,
): Promise<Omit<Planned, 'plan'> & { change: BoundChange; now: string }> {
  const inWords = async (): ReturnType<typeof plan> => {
    if (text.length > limits.questionLength)
      fail('shape', `A request has at most ${limits.questionLength} characters.`);
    const planned = await planWords(text.replace(/\s*\n\s*/g, ' '), context);
    return { ...planned, change: bindChange(planned.plan, context.dataset.catalog), now: context.now };
  };
  if (!sqlOpening.test(text)) return inWords();
  if (text.length > limits.sqlLength) fail('shape', `The SQL is longer than ${limits.sqlLength} characters.`);
  // SQLite's own clock tells UTC, unless it is asked for local time.
  const now = /localtime/i.test(text) ? context.now : new Date(context.now).toISOString().slice(0, 19);
  try {
    return { change: await planTyped(text, context), now };
  } catch (fault) {
    // "Delete from customers where country is Germany" only looks like SQL.
    if (!/^delete[^=<>;()'"]*\swhere\s[^=<>;()'"]*$/i.test(text)) throw fault;
    return inWords().catch(() => Promise.reject(fault));
  }
}

async function count(rows: Plan, { dataset, now, signal, deadlineMs }: ChangeContext): Promise<number> {
  const query = select([aggregate('count')], { from: { kind: 'query', query: rows, alias: 'picked' } });
  return Number((await dataset.run(query, { now, signal, deadlineMs })).rows[0]?.[0]);
}

async function checkTarget(
  { plan, table, selects }: BoundChange,
  mostRows: number | undefined,
  context: ChangeContext,
): Promise<void> {
  const isList = plan.kind === 'insert' && !('kind' in plan.rows);
  const found = isList ? Math.max(selects.length, 1) : await count(selects[0]!.plan, context);
  const { one, many } = nounFor(table.name);
  if (found === 0)
    fail(
      'run',
      plan.kind === 'insert'
        ? 'The query gives no rows to add.'
        : `No ${one} matches, so nothing would change.`,
    );
  const counted = `${found.toLocaleString('en')} ${many}`;
  if (found > (mostRows ?? Infinity)) {
    fail(
      'run',
      `This speaks of ${mostRows === 1 ? `one ${one}` : `${mostRows} ${many}`}, but ${counted} match. Give the ID, or say "all".`,
    );
  }
  if (found > changeLimits.rows) fail('run', tooManyRows(`This would ${plan.kind} ${counted}`));
}

/** SQLite guards only the keys that the schema declares. */
async function orphanNotes(
  { plan, table, columns, selects }: BoundChange,
  context: ChangeContext,
): Promise<string[]> {
  if (plan.kind === 'insert') return [];
  const notes: string[] = [];
  for (const { from, to, origin, cardinality } of context.dataset.catalog.joins) {
    const [key = '', ...more] = to.columns;
    const isLost = to.table === table.name && (plan.kind === 'delete' || columns.includes(key));
    if (!isLost || more.length > 0 || origin === 'foreign-key' || cardinality === 'many-to-many') continue;
    const query = { ...selects[0]!.plan, outputs: [output(column(plan.alias ?? table.name, key))] };
    const operand = column(from.table, from.columns[0]!);
    const left = await count(
      select([operand], { from: tableSource(from.table), where: { kind: 'inQuery', operand, query } }),
      context,
    );
    if (left === 0) continue;
    const pointing =
      left === 1
        ? `1 row of ${from.table} points`
        : `${left.toLocaleString('en')} rows of ${from.table} point`;
    notes.push(
      `${pointing} at these rows by ${operand.name}. That key is not declared, so SQLite does not keep it in step.`,
    );
  }
  return notes;
}

/** Only a cancel throws. */
export async function prepareChange(request: string, context: ChangeContext): Promise<Prepared> {
  const { catalog, database } = context.dataset;
  let reading: string | undefined;
  try {
    if (database.dialect !== 'sqlite')
      fail('shape', 'Only a SQLite database that is open by itself can be changed.');
    const { change, now, rows, mostRows, notes = [] } = await plan(request.trim(), context);
    reading = readChange(change, catalog, rows);
    await checkTarget(change, mostRows, { ...context, now });
    const orphans = await orphanNotes(change, { ...context, now });
    const described = {
      kind: change.plan.kind,
      table: change.table.name,
      reading,
      notes: [...new Set(notes), ...orphans],
    };
    return { ok: true, change: { ...described, ...compileChange(change, now) } };
  } catch (error) {
    const isRefusal =
      error instanceof PlanFault || (error instanceof QueryError && error.kind !== 'cancelled');
    if (!isRefusal) throw error;
    return { ok: false, reason: error.message, reading };
  }
}
