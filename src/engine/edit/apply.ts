/** Applies one change to a plan, and keeps the rest of the plan in step with it. */
import type { Catalog } from '../catalog/catalog.ts';
import { dayOf } from '../link/calendar.ts';
import { bind } from '../sql/plan/bind.ts';
import type { BoundPlan, Lifted } from '../sql/plan/bound.ts';
import { aggregate, and, column, conjuncts, literal, or, output } from '../sql/plan/build.ts';
import { fail, orFailure } from '../sql/plan/fault.ts';
import { defaultName, freshName, sameName } from '../sql/plan/names.ts';
import type { Expr, Output, Plan, Select } from '../sql/plan/schema.ts';
import { isNumeric } from '../sql/plan/types.ts';
import {
  collect,
  isPlan,
  mapChildren,
  partAt,
  replaceAt,
  same,
  type Path,
  type PlanNode,
} from '../sql/plan/walk.ts';
import type { Change, Edit } from './controls.ts';
import { hasAggregate, keepingRows, outputsOf, withoutIdleJoins } from './sources.ts';
import { isGrouped, valuesOf } from '../sql/plan/select-parts.ts';
import { inputFor, patternWith } from './conditions.ts';
import { inPeriod } from './periods.ts';
import { formulaName } from './wording.ts';

type Of<Kind extends Change['kind']> = Extract<Change, { kind: Kind }>;

/** Gives the changed plan, bound. `typed` is what the person entered in a control's input. */
export function applyEdit(plan: Plan, edit: Edit, catalog: Catalog, typed = ''): Lifted {
  const before = bind(plan, catalog);
  if (!before.ok) return before;
  return orFailure((): Lifted => {
    const select = partAt(before.bound.plan, edit.at) as Plan | undefined;
    if (select?.kind !== 'select') fail('shape', 'That part is no longer in the query.');
    const change = withTypedText(edit, typed, select, before.bound);
    const result = withoutIdleJoins(select, changed(select, change, catalog), catalog);
    const after = bind(withSelect(before.bound.plan, edit.at, select, result), catalog);
    if (!after.ok) return after;
    if (change.kind === 'filter') return { ok: true, plan: after.bound.plan };
    const joined = partAt(after.bound.plan, edit.at) as Select;
    return { ok: true, plan: replaceAt(after.bound.plan, edit.at, keepingRows(result, joined, catalog)) };
  });
}

/** An outer query reads an inner one's outputs by name, so it follows any that the change renamed. */
function withSelect(plan: Plan, at: Path, before: Select, after: Select): Plan {
  const outer = at.at(-2) === 'from' ? (partAt(plan, at.slice(0, -2)) as Select) : undefined;
  if (outer?.from?.kind !== 'query') return replaceAt(plan, at, after);
  const { alias } = outer.from;
  const taken = valuesOf(after).map(({ name }) => name);
  const lost = valuesOf(before).filter(({ name }) => !taken.includes(name));
  let reader = outer;
  const outputs = valuesOf(after).map(({ expr, name }) => {
    const old = name === '' ? lost.shift() : undefined;
    if (!old) return output(expr, name || undefined);
    const fresh = freshName(defaultName(expr), (other) => taken.some((own) => sameName(own, other)));
    taken.push(fresh);
    reader = withTerm(reader, column(alias, old.name), output(column(alias, fresh)));
    return output(expr, fresh);
  });
  return replaceAt(replaceAt(plan, at.slice(0, -2), reader), at, { ...after, outputs });
}

/** Filters and joins are about single rows, and keep the old term. */
function withTerm(select: Select, from: Expr, to: Output): Select {
  if (to.kind === 'all') return select;
  const outputs = valuesOf(select).map(({ expr, name }) =>
    same(expr, from) ? to : output(swapped(expr, from, to.expr), name || undefined),
  );
  return { ...swapped(select, from, to.expr), outputs, where: select.where, joins: select.joins };
}

function withTypedText(
  change: Change,
  typed: string,
  select: Select,
  bound: BoundPlan,
): Exclude<Change, Of<'value' | 'period'>> {
  if (change.kind === 'limit' && change.limit === undefined) {
    if (!/^[1-9]\d{0,14}$/.test(typed.trim())) fail('shape', `"${typed}" is not a number of rows.`);
    return { kind: 'limit', limit: Number(typed), offset: select.offset };
  }
  if (change.kind === 'period')
    return { kind: 'filter', from: change.filter, to: inPeriod(change.subject, typed) };
  if (change.kind !== 'value') return change;
  // The edit may have crossed a worker, and only the plan's own nodes have types.
  const own = collect(select, change.filter.kind).find((node) => same(node, change.filter)) as
    Expr | undefined;
  if (!own) fail('shape', 'That filter is no longer in the query.');
  const old = partAt(own, change.operand) as Expr;
  const to =
    own.kind === 'like'
      ? patternWith(own, typed)
      : replaceAt(own, change.operand, typedValue(typed, old, bound));
  return { kind: 'filter', from: own, to };
}

function typedValue(typed: string, old: Expr, bound: BoundPlan): Expr {
  const text = typed.trim();
  const type = inputFor(old, bound);
  if (type === 'date') {
    const [year = 0, month = 0, day = 0] = /^(\d{4})-(\d\d)-(\d\d)$/.exec(text)?.slice(1).map(Number) ?? [];
    if (!dayOf(year, month, day)) fail('type', `"${typed}" is not a date such as 2024-03-31.`);
    return literal(text, 'date');
  }
  if (!isNumeric(bound.typeOf(old))) return literal(typed);
  if (!/^-?(\d+\.?\d*|\.\d+)$/.test(text)) fail('type', `"${typed}" is not a number.`);
  const isExact = text.includes('.') || Number.isSafeInteger(Number(text));
  return isExact ? literal(Number(text)) : literal(text, 'integer');
}

function changed(select: Select, change: Exclude<Change, Of<'value' | 'period'>>, catalog: Catalog): Select {
  const named = (expr: Expr): Output => output(expr, formulaName(expr, catalog));
  switch (change.kind) {
    case 'replace-term':
      if (same(change.from, change.to)) return select;
      return withTerm(select, change.from, named(change.to));
    case 'remove-term':
      return withoutOutput(select, change.term);
    case 'add-output': {
      if (outputsOf(select).some((expr) => same(expr, change.term))) return select;
      const splitsGroups = isGrouped(select) && !hasAggregate(change.term);
      const groupBy = splitsGroups ? [...(select.groupBy ?? []), change.term] : select.groupBy;
      return {
        ...select,
        outputs: [...select.outputs, change.name ? output(change.term, change.name) : named(change.term)],
        groupBy,
      };
    }
    case 'grouping':
      return regrouped(select, change);
    case 'filter':
      return refiltered(select, change);
    case 'order':
      return { ...select, orderBy: change.orderBy };
    case 'limit':
      return {
        ...select,
        limit: change.limit ?? undefined,
        offset: change.offset,
      };
    case 'distinct':
      return { ...select, distinct: change.distinct };
    case 'join':
      return { ...select, joins: select.joins?.with(change.index, change.join) };
  }
}

/** Subqueries are left alone: the same words mean other rows there. */
function swapped<Node extends PlanNode>(root: Node, from: Expr, to: Expr): Node {
  if (same(root, from)) return to as Node;
  return mapChildren(root, (child) => (isPlan(child) ? child : swapped(child, from, to)));
}

function withoutOutput(select: Select, term: Expr): Select {
  const outputs = select.outputs.filter((item) => item.kind === 'all' || !same(item.expr, term));
  if (outputs.length === 0) fail('shape', 'A query must show at least one column.');
  return { ...select, outputs };
}

/** Grouping a plain list counts its rows. */
function regrouped(select: Select, { from, to, shown }: Of<'grouping'>): Select {
  const isAmong = (list: readonly Expr[], expr: Expr): boolean => list.some((other) => same(other, expr));
  const kept = (select.groupBy ?? []).filter((key) => !isAmong(from, key) && !isAmong(to, key));
  const groupBy = [...kept, ...to];
  const sources = kept.flatMap((key) => (key.kind === 'column' ? key.source : []));
  const staysLabel = (expr: Expr): boolean =>
    isAmong(kept, expr) ||
    (expr.kind === 'column' && sources.includes(expr.source) && !isAmong([...from, ...to], expr));

  const values = select.outputs.flatMap((item) => (item.kind === 'value' ? item : []));
  const measures = values.filter(({ expr }) => hasAggregate(expr));
  const outputs = [
    ...values.filter(({ expr }) => !hasAggregate(expr) && staysLabel(expr)),
    ...shown.map((expr) => output(expr)),
    ...(measures.length > 0 ? measures : [output(rowCount(select))]),
  ];
  if (groupBy.length === 0) {
    return {
      ...select,
      outputs,
      groupBy,
      distinct: false,
      having: undefined,
      orderBy: undefined,
      limit: undefined,
      offset: undefined,
    };
  }

  const stillValid = (select.orderBy ?? []).filter(({ expr }) => hasAggregate(expr) || staysLabel(expr));
  const keepsRanking = stillValid.length > 0 && select.limit !== undefined;
  const inTimeOrder = shown.some(({ kind }) => kind === 'bucket') && !keepsRanking;
  const byKeys = shown.map((expr) => ({ expr }));
  const orderBy =
    inTimeOrder || stillValid.length === 0
      ? [...stillValid.filter(({ expr }) => !hasAggregate(expr)), ...byKeys]
      : stillValid;
  return {
    ...select,
    outputs,
    groupBy,
    orderBy,
    distinct: false,
    limit: keepsRanking ? select.limit : undefined,
  };
}

/** A list that showed each thing once counts each once. */
function rowCount(select: Select): Expr {
  const [thing] = select.groupBy ?? (select.distinct && select.outputs.length === 1 ? outputsOf(select) : []);
  return thing ? { ...aggregate('count', thing), distinct: true } : aggregate('count');
}

function refiltered(select: Select, { from, to }: Of<'filter'>): Select {
  if (!from) {
    const clause = to && hasAggregate(to) ? 'having' : 'where';
    const others = conjuncts(select[clause]).filter((condition) => !same(condition, to));
    return { ...select, [clause]: and(...others, to) };
  }
  const [first, ...rest] = conjuncts(from);
  const all = conjuncts(select.where);
  // The two bounds of a period stand among the other conditions, and go together.
  if (rest.length > 0 && conjuncts(from).every((part) => all.some((other) => same(other, part)))) {
    const where = and(...all.filter((condition) => !rest.some((part) => same(part, condition))));
    return refiltered({ ...select, where }, { kind: 'filter', from: first, to });
  }
  if (to) return swapped(select, from, to);
  const without = (condition: Expr | undefined): Expr | undefined => {
    if (!condition || same(condition, from)) return undefined;
    if (condition.kind === 'and') return and(...condition.operands.map(without));
    return condition.kind === 'or' ? or(...condition.operands.map(without)) : condition;
  };
  return { ...select, where: without(select.where), having: without(select.having) };
}
