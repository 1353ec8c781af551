/** A LIMIT that falls among equal rows keeps some of them by chance. */
import { and, compare, output } from '../sql/plan/build.ts';
import type { Expr, Plan, Select } from '../sql/plan/schema.ts';
import { isGrouped } from '../sql/plan/select-parts.ts';
import { collect, partAt, replaceAt, same } from '../sql/plan/walk.ts';
import type { Cell } from '../ports.ts';
import { figure, shown, type Fault } from './check.ts';
import { peekPlan } from './peek.ts';
import type { Scope } from './scopes.ts';
import type { Subject } from './subject.ts';
import { unconverted } from './text-numbers.ts';
import { list } from '../text/wording.ts';

/** The select with every row that ties with its last one; nothing where a condition cannot say that. */
function withTies(select: Select): Select | undefined {
  const { orderBy = [], limit = 1, offset } = select;
  if (offset || (limit > 1 && (orderBy.length > 1 || select.distinct))) return undefined;
  if (collect(select, 'window').length > 0) return undefined;
  const tests = orderBy.map(({ expr, descending }) => {
    const last: Select = {
      ...select,
      with: undefined,
      distinct: undefined,
      outputs: [output(expr)],
      limit: 1,
      offset: limit - 1 || undefined,
    };
    const op = limit === 1 ? '=' : descending ? '>=' : '<=';
    return compare(expr, op, { kind: 'subquery', query: last });
  });
  const open = { ...select, limit: undefined, orderBy: limit === 1 ? undefined : orderBy };
  return isGrouped(select)
    ? { ...open, having: and(select.having, ...tests) }
    : { ...open, where: and(select.where, ...tests) };
}

/** The whole plan with `all` for the scope's select. `x = (…)` must become `x IN (…)`, and other single values cannot. */
function placed({ bound }: Subject, scope: Scope, all: Select): Plan | undefined {
  const holder = partAt(bound.plan, scope.path.slice(0, -1)) as Expr | undefined;
  if (scope.path.length === 0 || holder?.kind !== 'subquery') return scope.replaced(all);
  const path = scope.path.slice(0, -2);
  const test = partAt(bound.plan, path) as Expr | undefined;
  if (test?.kind !== 'compare' || test.op !== '=') return undefined;
  return replaceAt(bound.plan, path, {
    kind: 'inQuery',
    operand: test.left === holder ? test.right : test.left,
    query: all,
  });
}

async function tieIn(
  subject: Subject,
  scope: Scope,
  rows: readonly (readonly Cell[])[],
): Promise<Fault | undefined> {
  const { select } = scope;
  const { limit = 0, offset = 0, orderBy = [], outputs } = select;
  const keysOf = (row: readonly Cell[] | undefined): readonly Cell[] | undefined =>
    row?.slice(outputs.length);
  const cut = [offset + limit, offset].find((at) => rows[at] && same(keysOf(rows[at - 1]), keysOf(rows[at])));
  const keys = cut === undefined ? undefined : keysOf(rows[cut]);
  if (cut === undefined || !keys || keys[0] === null) return undefined;
  // Tied rows that show nothing but their keys are all alike.
  if (outputs.every((each) => each.kind === 'value' && orderBy.some(({ expr }) => same(expr, each.expr))))
    return undefined;

  const before = rows.findIndex((row) => same(keysOf(row), keys));
  const all = withTies(select);
  const found = all && (await subject.probes.run(scope.alone(all)));
  const tied = found && found.rows.length > limit ? found.rows.slice(before) : undefined;
  if (tied?.every((row) => same(row, tied[0]))) return undefined;

  const count = tied ? `${found?.truncated ? 'Over ' : ''}${figure(tied.length)}` : 'Several';
  const values = list(
    orderBy.map(({ expr }, index) => `${subject.words(unconverted(expr))} ${shown(keys[index])}`),
  );
  const place = before === 0 ? 'first place' : `place ${figure(before + 1)}`;
  const plan = all && tied && placed(subject, scope, all);
  return {
    kind: 'tie',
    message: `${count} rows tie for ${place}, with ${values}; the limit has room for only ${figure(cut - before)} of them.`,
    proven: scope.path.length === 0,
    doubt: limit === 1,
    // "The most" means all that have the most. Whoever asks for five wants five, and is told of the rest.
    fix: plan && {
      label: 'Show all tied rows',
      plan,
      reading: limit === 1 ? 'All rows that tie for first place are kept.' : undefined,
    },
  };
}

export async function* tie(subject: Subject): AsyncIterable<Fault> {
  for (const scope of subject.scopes) {
    const peek = peekPlan(scope, subject.context.rowCap);
    const fault = peek && (await tieIn(subject, scope, (await subject.probes.run(peek)).rows));
    if (fault) yield fault;
  }
}
