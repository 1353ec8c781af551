/** Says an aggregate or a window function in English. */
import { functionNamed } from '../functions.ts';
import type { AggregateExpr, Expr, WindowExpr } from '../schema.ts';
import { same } from '../walk.ts';
import { readCondition } from './read-condition.ts';
import { isDated, readCall, readOperand, readOrder } from './read-expr.ts';
import { keyOwner, type Reader } from './reader.ts';
import { list, pluralOf } from '../../../text/wording.ts';

type Summary = AggregateExpr | WindowExpr;

function isDistinct(expr: Summary): boolean {
  return expr.kind === 'aggregate' && expr.distinct === true;
}

/** `SUM(c)`, `SUM(CASE WHEN c THEN 1 ELSE 0 END)` and `COUNT(CASE WHEN c THEN id END)` count the rows where `c` holds. */
export function tallied(reader: Reader, expr: Summary): Expr | undefined {
  const {
    fn,
    args: [arg],
  } = expr;
  if (!arg || isDistinct(expr)) return undefined;
  if (fn === 'sum' && reader.bound.typeOf(arg) === 'boolean') return arg;
  const [branch, ...more] = arg.kind === 'case' ? arg.branches : [];
  if (arg.kind !== 'case' || !branch || more.length > 0) return undefined;
  const valueOf = (value: Expr | undefined): unknown =>
    value?.kind === 'literal' ? value.value : (value ?? null);
  const [then, otherwise] = [valueOf(branch.then), valueOf(arg.otherwise)];
  const isRowKey = keyOwner(reader, branch.then) === (reader.setting?.grain ?? null);
  const counts =
    fn === 'sum'
      ? then === 1 && (otherwise === null || otherwise === 0)
      : fn === 'count' && otherwise === null && (then === 1 || isRowKey);
  return counts ? branch.when : undefined;
}

/** What a count of `arg` counts: the rows that it is the key of, or else its values. */
function readCounted(reader: Reader, arg: Expr, distinct: boolean): string {
  const value = readOperand(reader, arg);
  if (arg.kind !== 'column') return `${value} values`;
  if (distinct) return keyOwner(reader, arg)?.many ?? pluralOf(value);
  const { finest, joinKeys = [] } = reader.setting ?? {};
  const isInEveryRow =
    same(reader.bound.tableOf(arg)?.primaryKey, [arg.name]) || joinKeys.some((key) => same(key, arg));
  return isInEveryRow && finest && finest.source === arg.source ? finest.many : `${value} values`;
}

function readSummary(reader: Reader, expr: Summary): string {
  const {
    fn,
    args: [arg],
  } = expr;
  const rows = reader.setting?.grain?.isStep === false ? reader.setting.grain.many : 'rows';
  if (fn === 'count' && (!arg || (arg.kind === 'literal' && arg.value !== null)))
    return `the number of ${rows}`;
  if (!arg) return readCall(reader, expr);
  const condition = tallied(reader, expr);
  if (condition) return `the number of ${rows} (only where ${readCondition(reader, condition)})`;
  if (fn === 'count')
    return `the number of ${isDistinct(expr) ? 'different ' : ''}${readCounted(reader, arg, isDistinct(expr))}`;
  const once = isDistinct(expr) ? ' (each value once)' : '';
  if ((fn === 'min' || fn === 'max') && isDated(reader, arg))
    return `the ${fn === 'min' ? 'earliest' : 'latest'} ${readOperand(reader, arg)}`;
  if (fn !== 'sum') return readCall(reader, expr) + once;
  // "The total total" would stutter.
  const value = readOperand(reader, arg);
  if (arg.kind === 'column' && /\btotal$/.test(value)) return `the sum of the ${value}s${once}`;
  return `${/^(\(|the )|\btotal\b/.test(value) ? 'the sum of' : 'the total'} ${value}${once}`;
}

function readReach({ fn, frame, orderBy = [], partitionBy = [] }: WindowExpr): string {
  const edge = (rows: number | null, unbounded: string): string => {
    if (rows === null) return `the ${unbounded} row`;
    return rows === 0 ? 'this row' : `${Math.abs(rows)} ${rows < 0 ? 'before' : 'after'}`;
  };
  if (frame) return ` from ${edge(frame.start, 'first')} to ${edge(frame.end, 'last')}`;
  if (functionNamed(fn)?.kind !== 'aggregate') return '';
  return orderBy.length > 0 ? ' so far' : partitionBy.length === 0 ? ' over all rows' : '';
}

export function readOverRows(reader: Reader, expr: Summary): string {
  const words =
    readSummary(reader, expr) + (expr.filter ? ` (only where ${readCondition(reader, expr.filter)})` : '');
  const order = expr.orderBy?.length ? ` by ${readOrder(reader, expr.orderBy)}` : '';
  if (expr.kind === 'aggregate') return words + order;
  const groups = list((expr.partitionBy ?? []).map((key) => readOperand(reader, key)));
  return `${words}${readReach(expr)}${order}${groups && ` within each ${groups}`}`;
}
