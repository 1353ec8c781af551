/** NULL is neither equal nor unequal to anything, so conditions drop it without a word. */
import { isKey, isQuantity } from '../catalog/roles.ts';
import { and, column, isNull, isPresent, or, select } from '../sql/plan/build.ts';
import type { Expr, Plan } from '../sql/plan/schema.ts';
import { isGrouped, valuesOf } from '../sql/plan/select-parts.ts';
import { collect, same } from '../sql/plan/walk.ts';
import { figure, nameOf, percent, rowCount, type Fault } from './check.ts';
import { nullsIn } from './facts.ts';
import { swapped, type Scope } from './scopes.ts';
import type { Stored, Subject } from './subject.ts';
import { isEquality, leavesOf, valueTest } from './value-tests.ts';
import { sourcesIn } from '../sql/plan/columns.ts';
import { unique } from '../query/normal.ts';

const MANY_NULLS = 0.1;
const kind = 'null-trap';
const PASS_NULL_ON = ['lower', 'upper', 'trim', 'ltrim', 'rtrim', 'nocase', 'substr', 'replace'];

/** The value under functions that only tidy text, and so leave NULL as it is. */
function untidied(value: Expr): Expr {
  const inner = value.kind === 'call' && PASS_NULL_ON.includes(value.fn) ? value.args[0] : undefined;
  return inner ? untidied(inner) : value;
}

/** The conditions that choose rows: for the result, for one aggregate, or for a branch inside one. */
function choosers({ select: query }: Scope): Expr[] {
  const inAggregates = collect(query, 'aggregate').flatMap(({ filter, args }) => [
    filter,
    ...args.flatMap((arg) => (arg.kind === 'case' ? arg.branches.map(({ when }) => when) : arg)),
  ]);
  return [query.where, ...inAggregates].flatMap(leavesOf);
}

/** Whether the plan already says what becomes of this value's NULLs. */
function isHandled({ select: query }: Scope, value: Expr): boolean {
  return collect(query, 'isNull').some(({ operand }) => same(operand, value));
}

/** The value of which a condition says "is not one of these". */
function excluded(condition: Expr): Expr | undefined {
  const inner = condition.kind === 'not' ? condition.operand : condition;
  const flipped = inner !== condition;
  if (inner.kind === 'inQuery') return Boolean(inner.negated) === flipped ? undefined : inner.operand;
  const test = valueTest(inner);
  if (!test || test.negated === flipped || test.op === 'is' || !(isEquality(test) || test.op === 'like'))
    return undefined;
  // `<> ''` and `<> 0` ask for rows that have a value.
  const asksForValue = test.values.some(({ value }) => /^\s*(0|null|n\/a|none)?\s*$/i.test(String(value)));
  return asksForValue ? undefined : untidied(test.operand);
}

/** Each value that a condition excludes some of, with the condition as it would keep that value's NULLs. */
function exclusions(condition: Expr): { value: Expr; keeping: Expr }[] {
  const whole = excluded(condition);
  if (whole) return [{ value: whole, keeping: or(condition, isNull(whole)) }];
  if (condition.kind !== 'not') return [];
  // Under NOT (a OR b), each test must be false for NULL, where it is now unknown.
  const tests = leavesOf(condition.operand).flatMap((test) => {
    const value = excluded({ kind: 'not', operand: test });
    return value ? { test, value } : [];
  });
  return unique(tests.map(({ value }) => value)).map((value) => ({
    value,
    keeping: tests
      .filter((other) => same(other.value, value))
      .reduce<Expr>((sofar, { test }) => swapped(sofar, test, and(test, isPresent(value))), condition),
  }));
}

function lacking({ id }: Stored, nulls: number, rows: number): string {
  return `${nameOf(id)} is empty in ${figure(nulls)} of ${rowCount(rows)} (${percent(nulls / rows)})`;
}

export async function* negation(subject: Subject): AsyncIterable<Fault> {
  for (const scope of subject.scopes) {
    const found = choosers(scope).flatMap((condition) =>
      exclusions(condition).map((each) => ({ ...each, condition })),
    );
    for (const { condition, value } of found) {
      const stored = subject.stored(value);
      // One exclusion that is left as it was would still drop the rows, so all of a value's are mended at once.
      const all = found.filter((each) => same(each.value, value));
      if (!stored || all[0]!.condition !== condition || isHandled(scope, value)) continue;
      // A list of the other values has no use for "no value".
      if (valuesOf(scope.select).every(({ expr }) => same(expr, value))) continue;
      const { nulls, rows } = await nullsIn(subject, stored);
      if (nulls === 0) continue;
      yield {
        kind,
        message: `${lacking(stored, nulls, rows)}, and "is not" alone leaves those out.`,
        fix: {
          label: `Keep rows with no ${stored.id.column}`,
          plan: scope.replaced(
            all.reduce((query, each) => swapped(query, each.condition, each.keeping), scope.select),
          ),
          reading: `Rows with no ${subject.words(value)} are included.`,
        },
      };
    }
  }
}

function withoutNulls(query: Plan): Plan {
  const { expr, name } = valuesOf(query)[0]!;
  const isPlain = query.kind === 'select' && query.limit === undefined && !isGrouped(query);
  if (isPlain && collect(query, 'window').length === 0)
    return { ...query, where: and(query.where, isPresent(expr)) };
  const value = column('listed', name);
  return select([value], { from: { kind: 'query', query, alias: 'listed' }, where: isPresent(value) });
}

/** Why a list may hold NULL; nothing when it cannot. */
async function nullInList(subject: Subject, scope: Scope, query: Plan): Promise<string | undefined> {
  const { expr, name } = valuesOf(query)[0]!;
  if (query.kind === 'select' && leavesOf(query.where).some((part) => same(part, isPresent(expr))))
    return undefined;
  const stored = subject.stored(expr);
  if (stored && query.kind === 'select' && (query.joins ?? []).every(({ type }) => type === 'inner')) {
    const { nulls, rows } = await nullsIn(subject, stored);
    if (nulls === 0) return undefined;
    if (!subject.isLarge || !query.where) return lacking(stored, nulls, rows);
  }
  if (sourcesIn(query).length > 0) return undefined;
  const value = column('listed', name);
  const probe = select([value], {
    from: { kind: 'query', query, alias: 'listed' },
    where: isNull(value),
    limit: 1,
  });
  return (await subject.probes.run(scope.alone(probe))).rows.length > 0
    ? `The list of ${name} holds a NULL`
    : undefined;
}

export async function* notIn(subject: Subject): AsyncIterable<Fault> {
  for (const [condition, scope] of subject.nodes('inQuery')) {
    const underNot = collect(scope.select, 'not').some(({ operand }) => operand === condition);
    const cause =
      Boolean(condition.negated) !== underNot && (await nullInList(subject, scope, condition.query));
    if (!cause) continue;
    yield {
      kind,
      message: `${cause}, and NOT IN is never true of a list that holds a NULL.`,
      fix: {
        label: 'Leave NULL out of the list',
        plan: scope.swapped(condition, { ...condition, query: withoutNulls(condition.query) }),
        reading: 'Empty values in the list are ignored.',
      },
    };
  }
}

export function* equalsNull(subject: Subject): Iterable<Fault> {
  for (const [condition, scope] of subject.nodes('compare', 'in')) {
    const test = valueTest(condition);
    if (!test || (test.op !== '=' && test.op !== 'in')) continue;
    const { operand, negated } = test;
    const values = test.values.filter(({ value }) => value !== null);
    if (values.length === test.values.length) continue;
    const rest: Expr | undefined = values.length > 0 ? { kind: 'in', operand, values, negated } : undefined;
    yield {
      kind,
      message: `Comparing ${subject.words(operand)} with NULL is never true; IS NULL tests for a missing value.`,
      fix: {
        label: 'Test with IS NULL',
        plan: scope.swapped(condition, negated ? and(isPresent(operand), rest) : or(isNull(operand), rest)),
        reading: 'NULL stands for a missing value.',
      },
    };
  }
}

/** A filter on a column that is often empty. Nothing can repair that, so it is only said. */
export function* manyNulls(subject: Subject): Iterable<Fault> {
  for (const scope of subject.scopes) {
    for (const condition of choosers(scope)) {
      const isNot = condition.kind === 'not';
      const test = valueTest(isNot ? condition.operand : condition);
      // "Is not this value" has its own check, which can repair it.
      if (!test || (test.negated !== isNot && (isEquality(test) || test.op === 'like'))) continue;
      const value = untidied(test.operand);
      const stored = subject.stored(value);
      if (!stored || isHandled(scope, value)) continue;
      const { table, id } = stored;
      const { profile } = stored.column;
      if (!profile || profile.nullShare < MANY_NULLS || !table.rowCount) continue;
      // A Query knows its columns' roles: an empty date or category says "none", and only an empty quantity "unknown".
      if (subject.query && !isQuantity(table, stored.column, subject.catalog)) continue;
      // An empty key says that there is no such row, not that it is unknown.
      if (isKey(table, stored.column, subject.catalog)) continue;
      const figures = profile.sampled
        ? `${nameOf(id)} is empty in about ${percent(profile.nullShare)} of its rows`
        : lacking(stored, Math.round(profile.nullShare * table.rowCount), table.rowCount);
      yield { kind, message: `${figures}, and those cannot pass the filter on it.` };
    }
  }
}
