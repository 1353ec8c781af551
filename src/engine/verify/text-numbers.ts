/** Numbers stored as text sort by their first digit, and SQLite takes stray text among numbers for 0 or for the largest. */
import { looksLikeNumber } from '../catalog/profile.ts';
import { literal } from '../plan/build.ts';
import type { Expr, Select } from '../plan/schema.ts';
import { isPlan, mapChildren, type PlanNode } from '../plan/walk.ts';
import { listed, nameOf, shown, type Fault } from './check.ts';
import type { Stored, Subject } from './subject.ts';

const ORDERED = ['<', '<=', '>', '>='];
const EXTREMES = ['min', 'max'];
const MEANS = ['avg', 'median', 'stddev', 'stddev_pop', 'variance', 'var_pop'];

function asNumber(value: Expr, { column }: Stored): Expr {
  const number: Expr = column.type === 'text' ? { kind: 'cast', operand: value, to: 'real' } : value;
  const strays = (column.profile?.strays ?? []).map((stray) => literal(stray));
  if (strays.length === 0) return number;
  return {
    kind: 'case',
    branches: [{ when: { kind: 'in', operand: value, values: strays, negated: true }, then: number }],
  };
}

/** A value without the conversion that this repair put round it, for later findings to name. */
export function unconverted(key: Expr): Expr {
  if (key.kind === 'cast') return unconverted(key.operand);
  const [only, ...more] = key.kind === 'case' && !key.otherwise ? key.branches : [];
  return only && more.length === 0 ? unconverted(only.then) : key;
}

/** Whether the order or size of the value in this field of `parent` counts. Equality works as well on text. */
function weighs(parent: PlanNode, field: unknown, hasStrays: boolean): boolean {
  if (field === 'orderBy') return true;
  if (parent.kind === 'compare') return ORDERED.includes(parent.op);
  if (parent.kind === 'aggregate' || parent.kind === 'window') {
    return field === 'args' && (EXTREMES.includes(parent.fn) || (hasStrays && MEANS.includes(parent.fn)));
  }
  return parent.kind === 'between';
}

/** The select with one column read as a number wherever that matters. */
function withNumbers(subject: Subject, select: Select, stored: Stored): Select {
  const hasStrays = stored.column.profile?.strays !== undefined;
  function rewrite<Node extends PlanNode>(parent: Node): Node {
    let weighed = false;
    const changed = mapChildren(parent, (child, [field]) => {
      if (isPlan(child)) return child;
      if (subject.stored(child)?.column !== stored.column) return rewrite(child);
      if (!weighs(parent, field, hasStrays)) return child;
      weighed = true;
      return asNumber(child, stored);
    });
    if (!weighed || (parent.kind !== 'compare' && parent.kind !== 'between')) return changed;
    return mapChildren(changed, (side) =>
      side.kind === 'literal' && looksLikeNumber(side.value) ? literal(Number(side.value)) : side,
    );
  }
  return rewrite(select);
}

function describe({ id, column }: Stored): string {
  const { min, max, strays = [] } = column.profile ?? {};
  const others = strays.length > 0 ? listed(strays.slice(0, 3).map(shown)) : undefined;
  if (column.type !== 'text')
    return `${nameOf(id)} holds text among its numbers (${others}), which counts as 0 or as the largest value.`;
  const range = `from ${shown(min)} to ${shown(max)}${others ? `, and ${others}` : ''}`;
  return `${nameOf(id)} holds numbers as text (${range}), and as text '9' comes after '10'.`;
}

export function* textNumbers(subject: Subject): Iterable<Fault> {
  const looseTypes = subject.context.dataset.database.dialect === 'sqlite';
  for (const [value, scope] of subject.nodes('column')) {
    const stored = subject.stored(value);
    const { textHolds, strays } = stored?.column.profile ?? {};
    if (!stored || (textHolds !== 'number' && !(looseTypes && strays))) continue;
    const fixed = withNumbers(subject, scope.select, stored);
    if (fixed === scope.select) continue;
    yield {
      kind: 'text-number',
      message: describe(stored),
      fix: {
        label: 'Read it as numbers',
        plan: scope.replaced(fixed),
        reading: `${subject.words(value)} is read as a number${strays ? ', and other text in it is left out' : ''}.`,
      },
    };
  }
}
