/** Lifts function calls, windows and casts. */
import { call, literal } from './plan/build.ts';
import { fail } from './plan/fault.ts';
import { functionNamed } from './plan/functions.ts';
import { sameName } from './plan/names.ts';
import type { Expr, Frame, ValueType, WindowExpr } from './plan/schema.ts';
import { compact } from './plan/walk.ts';
import { liftExpr, liftSubject, liftValue } from './lift-expr.ts';
import { liftOrder } from './lift-query.ts';
import type { Lifting } from './lifting.ts';
import {
  expectOnly,
  type ExprVariants,
  type FrameBound,
  type ObjectName,
  type SqlFunction,
  unsupported,
  type Variant,
  variantName,
  type WindowSpec,
  type WindowUse,
} from './syntax.ts';

const now: Expr = { kind: 'relativeTime', unit: 'second', offset: 0 };

const clocks = new Map([
  ['current_date', 'date'],
  ['today', 'date'],
  ['current_time', 'time'],
  ['current_timestamp', 'datetime'],
  ['now', 'datetime'],
]);

export function typeName(type: Variant): string {
  const custom = typeof type === 'string' ? undefined : (type.Custom as [ObjectName] | undefined);
  return (custom?.[0][0]?.Identifier.value ?? variantName(type)).toLowerCase();
}

/** SQLite casts by the affinity of a type's name, so DATE and DECIMAL both make a number. */
function castByAffinity(operand: Expr, name: string): Expr {
  const affinities: [RegExp, ValueType][] = [
    [/int/, 'integer'],
    [/char|clob|text/, 'text'],
    [/blob/, 'blob'],
    [/real|floa|doub/, 'real'],
  ];
  const to = affinities.find(([pattern]) => pattern.test(name))?.[1];
  return to ? { kind: 'cast', operand, to } : call('numeric', operand);
}

const standardTypes: [RegExp, ValueType][] = [
  [/^(tiny|small|big|huge)?int(eger|\d*)$/, 'integer'],
  [/char|^text$|^string$/, 'text'],
  [/^(real|float\d*|double(precision)?)$/, 'real'],
  [/^bool/, 'boolean'],
  [/^date$/, 'date'],
  [/^(timestamp|datetime)$/, 'timestamp'],
  [/^time$/, 'time'],
];

function standardType(type: Variant): ValueType {
  const name = typeName(type);
  return (
    standardTypes.find(([pattern]) => pattern.test(name))?.[1] ??
    unsupported(`the type ${name.toUpperCase()}`)
  );
}

export function liftCast(lifting: Lifting, { kind, expr, data_type: type }: ExprVariants['Cast']): Expr {
  const operand = liftSubject(lifting, expr);
  if (lifting.loose && kind === 'Cast') return castByAffinity(operand, typeName(type));
  const digits = Object.values(type)[0] as { PrecisionAndScale?: [number, number] } | undefined;
  if (digits?.PrecisionAndScale) {
    return call('round', { kind: 'cast', operand, to: 'real' }, literal(Number(digits.PrecisionAndScale[1])));
  }
  const to = standardType(type);
  if (to !== 'integer') return { kind: 'cast', operand, to };
  return call('nearest_integer', kind === 'TryCast' ? { kind: 'cast', operand, to: 'real' } : operand);
}

export function liftTypedString({ data_type: type, value }: ExprVariants['TypedString']): Expr {
  const [text, to] = [liftValue(value), standardType(type)];
  const isMoment = to === 'date' || to === 'timestamp' || to === 'time';
  return isMoment && text.kind === 'literal' ? literal(text.value, to) : { kind: 'cast', operand: text, to };
}

function liftEdge(lifting: Lifting, bound: FrameBound): number | null {
  if (bound === 'CurrentRow') return 0;
  const distance = bound.Preceding ?? bound.Following;
  if (!distance) return null;
  const expr = liftExpr(lifting, distance);
  if (expr.kind !== 'literal' || typeof expr.value !== 'number')
    unsupported('a window frame that is not a number');
  return bound.Preceding ? 0 - expr.value : expr.value;
}

function windowSpec(windows: Lifting['windows'], use: WindowUse): WindowSpec {
  const own = use.WindowSpec ?? { window_name: use.NamedWindow, partition_by: [], order_by: [] };
  const name = own.window_name?.value;
  if (name === undefined) return own;
  const named =
    windows.find(([label]) => sameName(label.value, name)) ?? fail('shape', `There is no window "${name}".`);
  const others = windows.filter((window) => window !== named);
  return { ...windowSpec(others, named[1]), ...compact(own) };
}

function liftWindow(lifting: Lifting, use: WindowUse): Pick<WindowExpr, 'partitionBy' | 'orderBy' | 'frame'> {
  const spec = windowSpec(lifting.windows, use);
  expectOnly(spec, ['window_name', 'partition_by', 'order_by', 'window_frame']);
  const given = spec.window_frame;
  if (given) expectOnly(given, ['units', 'start_bound', 'end_bound']);
  const frame = given && {
    unit: given.units.toLowerCase() as Frame['unit'],
    start: liftEdge(lifting, given.start_bound),
    end: liftEdge(lifting, given.end_bound ?? 'CurrentRow'),
  };
  const partitionBy = spec.partition_by.map((key) => liftSubject(lifting, key));
  return { partitionBy, orderBy: liftOrder(lifting, spec.order_by), frame };
}

function textOf(expr: Expr | undefined): string | undefined {
  return expr?.kind === 'literal' && typeof expr.value === 'string' ? expr.value.toLowerCase() : undefined;
}

/** Makes `'now'`, said or implied, the reference time. That is local already. */
function withReferenceTime(lifting: Lifting, args: readonly Expr[], position: number): readonly Expr[] {
  if (lifting.ownClock) return args.length === position ? [...args, literal('now')] : args;
  if (args.length !== position && textOf(args[position]) !== 'now') return args;
  const modifiers = args.slice(position + 1).filter((modifier) => textOf(modifier) !== 'localtime');
  return [...args.slice(0, position), now, ...modifiers];
}

function liftScalar(lifting: Lifting, name: string, args: readonly Expr[]): Expr {
  const [first, second, third] = args;
  const clock = clocks.get(name);
  if (clock && !first) return call(clock, lifting.ownClock ? literal('now') : now);
  if ((name === 'iif' || name === 'if') && first && second && args.length <= 3) {
    return compact<Expr>({ kind: 'case', branches: [{ when: first, then: second }], otherwise: third });
  }
  if (name === 'like' && first && second && !third) return { kind: 'like', operand: second, pattern: first };
  if (['likely', 'unlikely', 'likelihood'].includes(name) && first) return first;
  if (name === 'date_part' && second)
    return call(textOf(first) ?? unsupported('a computed date part'), second);
  if (name === 'json_extract' && !lifting.loose) unsupported('a part of JSON that stays JSON');
  if (name === 'format' && lifting.loose) return call('printf', ...args);
  if (name === 'strftime' && !lifting.loose && second && !textOf(first)?.includes('%'))
    return call(name, second, first!);

  const entry = functionNamed(name);
  if (entry?.takes.includes('modifier'))
    return call(entry.name, ...withReferenceTime(lifting, args, entry.takes.indexOf('moment')));
  const unit = entry?.takes[0] === 'unit' ? textOf(first) : undefined;
  return call(entry?.name ?? name, ...(unit ? args.with(0, literal(unit.replace(/s$/, ''))) : args));
}

export function liftFunction(lifting: Lifting, node: SqlFunction): Expr {
  expectOnly(node, ['name', 'args', 'filter', 'over']);
  const name = node.name.map((part) => part.Identifier.value.toLowerCase()).join('.');
  const list =
    node.args === 'None' ? undefined : (node.args.List ?? unsupported(`a bare subquery in ${name}`));
  const given = (list?.args ?? []).flatMap(({ Unnamed: arg }) => {
    if (arg === 'Wildcard' && name === 'count') return [];
    return (typeof arg === 'object' && arg.Expr) || unsupported(`this kind of argument to ${name}`);
  });
  const distinct = list?.duplicate_treatment === 'Distinct';
  const order = (list?.clauses ?? []).flatMap(
    (clause) => clause.OrderBy ?? unsupported(`${variantName(clause)} in ${name}`),
  );
  const filter = node.filter && liftExpr(lifting, node.filter);

  const isScalarExtreme = (name === 'min' || name === 'max') && given.length > 1;
  const entry = functionNamed(isScalarExtreme ? `${name}_of` : name);
  if (!node.over && entry?.kind !== 'aggregate' && !distinct && !filter && order.length === 0) {
    const args = given.map((arg) => liftExpr(lifting, arg));
    return liftScalar(lifting, isScalarExtreme ? `${name}_of` : name, args);
  }
  const fn = entry?.name ?? name;
  const args = given.map((arg, index) => (index === 0 ? liftSubject : liftExpr)(lifting, arg));
  if (!node.over)
    return compact<Expr>({
      kind: 'aggregate',
      fn,
      args,
      distinct,
      filter,
      orderBy: liftOrder(lifting, order),
    });
  if (distinct || order.length > 0) unsupported(`DISTINCT or ORDER BY inside the window function ${name}`);
  return compact<Expr>({ kind: 'window', fn, args, filter, ...liftWindow(lifting, node.over) });
}
