/** Two ways to take the first row with no LIMIT: by its row number, and by a column beside `min` or `max`. */
import { and, compare, conjuncts, output } from '../sql/plan/build.ts';
import type { Expr, Plan, Select } from '../sql/plan/schema.ts';
import { isGrouped, valuesOf } from '../sql/plan/select-parts.ts';
import { collect, same } from '../sql/plan/walk.ts';
import { rowCount, type Fault } from './check.ts';
import { swapped, type Scope } from './scopes.ts';
import type { Subject } from './subject.ts';
import { valueTest } from './value-tests.ts';

interface Choice {
  readonly key: Expr;
  /** The whole plan, keeping every tied row. */
  readonly all: Plan;
  readonly takesOne: boolean;
}

function byRowNumber(subject: Subject, scope: Scope): Choice | undefined {
  if (isGrouped(scope.select)) return undefined;
  for (const condition of conjuncts(scope.select.where)) {
    const test = valueTest(condition);
    const number = test && !test.negated && ['=', '<='].includes(test.op) && scope.computed(test.operand);
    if (!test || !number || number.expr.kind !== 'window' || number.expr.fn !== 'row_number') continue;
    const inner = subject.scopes.find(({ select }) => select === number.query);
    const key = number.expr.orderBy?.[0]?.expr;
    const takesOne = test.values[0]?.value === 1;
    if (inner && key && (takesOne || test.op === '<='))
      return { key, takesOne, all: inner.swapped(number.expr, { ...number.expr, fn: 'rank' }) };
  }
  return undefined;
}

function besideExtreme(scope: Scope): Choice | undefined {
  const { select } = scope;
  const [extreme, ...others] = collect(select, 'aggregate');
  const key = extreme?.args[0];
  if (
    !key ||
    !['min', 'max'].includes(extreme.fn) ||
    extreme.filter ||
    others.some((other) => !same(other, extreme))
  )
    return undefined;
  const showsRow = valuesOf(select).some(({ expr }) => expr.kind === 'column' && !same(expr, key));
  if (!showsRow || select.groupBy?.length || select.having) return undefined;
  const query: Select = { kind: 'select', outputs: [output(extreme)], ...scope.rows() };
  const where = and(select.where, compare(key, '=', { kind: 'subquery', query }));
  return { key, takesOne: true, all: scope.replaced({ ...swapped(select, extreme, key), where }) };
}

export async function* hiddenTies(subject: Subject): AsyncIterable<Fault> {
  const [top] = subject.scopes;
  const choice = top?.path.length === 0 && (byRowNumber(subject, top) ?? besideExtreme(top));
  const fixed = choice && subject.changed(choice.all);
  if (!choice || !fixed) return;
  const [{ rows: some }, { rows: all }] = [await subject.result(), await fixed.result()];
  const distinct = (rows: typeof all): number => new Set(rows.map((row) => JSON.stringify(row))).size;
  if (all.length <= some.length || distinct(all) === distinct(some)) return;
  yield {
    kind: 'tie',
    message: `Rows tie on ${subject.words(choice.key)}, and chance decides which are kept: ${rowCount(some.length)} out of ${all.length}.`,
    proven: true,
    fix: {
      label: 'Show all tied rows',
      plan: choice.all,
      reading: choice.takesOne ? 'All rows that tie for first place are kept.' : undefined,
    },
  };
}
