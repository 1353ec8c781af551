/** Spaces around stored text split groups and break joins and patterns. Equality with a constant is in spelling.ts. */
import { spoken } from '../text/wording.ts';
import { call } from '../sql/plan/build.ts';
import type { Expr, Plan } from '../sql/plan/schema.ts';
import { valuesOf } from '../sql/plan/select-parts.ts';
import { collect, map } from '../sql/plan/walk.ts';
import { nameOf, shown, type Fault } from './check.ts';
import { valuesIn } from './facts.ts';
import { swapped, type Scope } from './scopes.ts';
import type { Stored, Subject } from './subject.ts';

function paddedColumn(subject: Subject, expr: Expr): Stored | undefined {
  const stored = subject.stored(expr);
  return stored?.column.profile?.padded ? stored : undefined;
}

function fault({ id, column }: Stored, harm: string, plan: Plan): Fault {
  const example = column.profile?.frequent.find(({ value }) => value !== String(value).trim())?.value;
  return {
    kind: 'padded',
    message: `${nameOf(id)} has spaces around its values${example ? `, as in ${shown(example)}` : ''}, ${harm}.`,
    fix: { label: 'Ignore the spaces', plan, reading: `Spaces around ${spoken(id.column)} are ignored.` },
  };
}

/** The values by which a select tells rows apart. */
function separators({ select }: Scope): Expr[] {
  const counted = collect(select, 'aggregate').flatMap(({ distinct, args }) => (distinct ? args : []));
  const listed = select.distinct ? valuesOf(select).map(({ expr }) => expr) : [];
  return [...(select.groupBy ?? []), ...counted, ...listed];
}

/** A sample may lack the one padded value. On large data the result shows it, with no further scan. */
async function valuesToCompare(subject: Subject, scope: Scope, stored: Stored): Promise<unknown[]> {
  const { frequent = [], padded, sampled } = stored.column.profile ?? {};
  if (!padded && !sampled) return [];
  if (!subject.isLarge) return (await valuesIn(subject, stored)).values.map(([text]) => text);
  const isOwn = ({ expr }: { expr: Expr }): boolean => subject.stored(expr)?.column === stored.column;
  const at = scope === subject.scopes[0] ? valuesOf(scope.select).findIndex(isOwn) : -1;
  const shownValues = sampled && at >= 0 ? (await subject.result()).rows.map((row) => row[at]) : [];
  return [...new Set([...frequent.map((each) => each.value), ...shownValues])];
}

async function* splitGroups(subject: Subject, scope: Scope): AsyncIterable<Fault> {
  for (const value of separators(scope)) {
    const stored = subject.stored(value);
    if (stored?.column.type !== 'text') continue;
    const values = (await valuesToCompare(subject, scope, stored)).filter((text) => typeof text === 'string');
    const twins = values.length - new Set(values.map((text) => text.trim())).size;
    if (twins === 0) continue;
    const { from, joins, where } = scope.select;
    const trimmed = { ...swapped(scope.select, value, call('trim', value)), from, joins, where };
    yield fault(stored, `so ${twins} of them count as other values`, scope.replaced(trimmed));
  }
}

function* missedMatches(subject: Subject, scope: Scope): Iterable<Fault> {
  for (const condition of collect(scope.select, 'compare')) {
    const { left, op, right } = condition;
    const stored = paddedColumn(subject, left) ?? paddedColumn(subject, right);
    if (!stored || op !== '=' || left.kind !== 'column' || right.kind !== 'column') continue;
    const trimmed = { ...condition, left: call('trim', left), right: call('trim', right) };
    yield fault(stored, 'so equal values may not join', scope.swapped(condition, trimmed));
  }
  for (const condition of collect(scope.select, 'like')) {
    const { operand, pattern } = condition;
    const stored = paddedColumn(subject, operand);
    if (!stored || pattern.kind !== 'literal' || /^%.*%$|^ | $/.test(String(pattern.value))) continue;
    const trimmed = { ...condition, operand: call('trim', operand) };
    yield fault(
      stored,
      `which ${shown(pattern.value)} does not allow for`,
      scope.swapped(condition, trimmed),
    );
  }
}

export async function* padded(subject: Subject): AsyncIterable<Fault> {
  for (const scope of subject.scopes) {
    yield* missedMatches(subject, scope);
    yield* splitGroups(subject, scope);
  }
}

/** Planners spell a value as it is stored, spaces and all. With fixes off, that is a fix too many: it is only reported. */
export function withoutAddedPadding(plan: Plan, question: string): Plan {
  return map(plan, (node) => {
    if (node.kind !== 'in' && (node.kind !== 'compare' || node.right.kind !== 'literal')) return node;
    const asTyped = (value: Expr): Expr => {
      if (value.kind !== 'literal' || typeof value.value !== 'string') return value;
      const text = value.value;
      const isQuoted = [`'${text}'`, `"${text}"`].some((quoted) => question.includes(quoted));
      return isQuoted || text.trim() === '' ? value : { ...value, value: text.trim() };
    };
    return node.kind === 'in'
      ? { ...node, values: node.values.map(asTyped) }
      : { ...node, right: asTyped(node.right) };
  });
}
