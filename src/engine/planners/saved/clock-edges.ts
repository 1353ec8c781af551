/** SQL has many ways to say "the start of last month". As one node, it can be found and changed. */
import { timeUnits, type Expr, type Plan } from '../../sql/plan/schema.ts';
import { isPlan, map } from '../../sql/plan/walk.ts';

function valueIn(expr: Expr | undefined): unknown {
  return expr?.kind === 'literal' ? expr.value : undefined;
}

function isNow(expr: Expr | undefined): boolean {
  if (expr?.kind === 'call')
    return /^date(time)?$/.test(expr.fn) && expr.args.length === 1 && isNow(expr.args[0]);
  return expr?.kind === 'relativeTime' && expr.offset === 0 && !expr.start;
}

function edge(written: unknown, offset: number): Expr | undefined {
  const unit = timeUnits.slice(0, timeUnits.indexOf('hour')).find((each) => each === written);
  return unit && { kind: 'relativeTime', unit, offset, start: true };
}

function edgeOf({ fn, args: [first, second, third, ...more] }: Expr & { kind: 'call' }): Expr | undefined {
  if (fn === 'date_trunc') return isNow(second) ? edge(valueIn(first), 0) : undefined;
  if (fn === 'date_add') {
    const [unit, count] = [valueIn(first), valueIn(second)];
    const isEdge = third?.kind === 'relativeTime' && third.start && third.unit === unit;
    return isEdge && Number.isInteger(count) ? edge(unit, third.offset + Number(count)) : undefined;
  }
  if (!/^date(time)?$/.test(fn) || !isNow(first) || more.length > 0) return undefined;
  const modifiers = [second, third].flatMap((each) => (each ? String(valueIn(each)) : [])).join();
  const [, unit, count = 0] = /^start of (year|month|day)(?:,([+-]?\d+) \1s?)?$/.exec(modifiers) ?? [];
  return edge(unit, Number(count));
}

export function withClockEdges(plan: Plan): Plan {
  return map(plan, (node) => (!isPlan(node) && node.kind === 'call' ? (edgeOf(node) ?? node) : node));
}
