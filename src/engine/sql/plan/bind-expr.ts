/** Binds and types one value. */
import { bindQuery } from './bind-query.ts';
import { fail, failUnknown } from './fault.ts';
import { functionNamed, functionNames, type PlanFunction } from './functions.ts';
import {
  type AggregateExpr,
  type Expr,
  type LiteralExpr,
  timeUnits,
  type ValueType,
  type WindowExpr,
} from './schema.ts';
import { type Binding, resolveColumn, type Scope, typed, typeIn } from './scope.ts';
import { arithmeticType, commonType, isNumeric, isTemporal, literalType } from './types.ts';
import { collect, isPlan, mapChildren } from './walk.ts';

/** Where a value stands, and so what it may hold. */
export interface Place {
  /** Such as "the filter". */
  readonly clause: string;
  readonly aggregates?: boolean;
  readonly windows?: boolean;
}

type Application = AggregateExpr | WindowExpr | Extract<Expr, { kind: 'call' }>;

function checkLiteral(expr: LiteralExpr): void {
  const { value } = expr;
  const type = literalType(expr);
  if (value === null) return;
  const fits =
    typeof value === 'string'
      ? type !== 'boolean' &&
        (type !== 'integer' || /^-?\d+$/.test(value)) &&
        (type !== 'real' || /^-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(value)) &&
        (type !== 'blob' || /^0x([\da-f]{2})*$/i.test(value))
      : typeof value === 'number'
        ? Number.isFinite(value) && (type === 'real' || (type === 'integer' && Number.isInteger(value)))
        : type === 'boolean';
  if (!fits) fail('type', `The value "${value}" is not a valid ${type}.`);
}

function functionOf(expr: Application, place: Place): PlanFunction {
  const entry =
    functionNamed(expr.fn) ??
    failUnknown('function', `There is no function "${expr.fn}"`, expr.fn, functionNames);
  const kind = expr.kind === 'window' && entry.kind === 'aggregate' ? 'window' : entry.kind;
  if (kind !== expr.kind) {
    const needs = { call: 'works on one row', aggregate: 'sums up rows', window: 'needs a window (OVER)' };
    fail('function', `"${expr.fn}" ${needs[entry.kind]}, and cannot be used so in ${place.clause}.`);
  }
  const least = entry.least ?? entry.takes.length;
  const most = entry.repeats ? Infinity : entry.takes.length;
  if (expr.args.length < least || expr.args.length > most) {
    const range =
      most === least ? `${least}` : most === Infinity ? `at least ${least}` : `${least} to ${most}`;
    fail(
      'function',
      `"${expr.fn}" takes ${range} ${most === 1 ? 'value' : 'values'}, not ${expr.args.length}.`,
    );
  }
  return entry;
}

function checkPlace(expr: Expr, place: Place): void {
  if (expr.kind === 'aggregate' && !place.aggregates) {
    fail(
      'shape',
      `"${expr.fn}" sums up rows, so it cannot stand in ${place.clause}; use HAVING or a subquery.`,
    );
  }
  if (expr.kind === 'window' && !place.windows) {
    fail('shape', `The window "${expr.fn}" cannot stand in ${place.clause}; compute it in a subquery.`);
  }
}

/** Checks a value that was bound for the outputs, and that another clause calls by name or number. */
export function checkReused(expr: Expr, place: Place): Expr {
  for (const inner of [...collect(expr, 'aggregate'), ...collect(expr, 'window')]) checkPlace(inner, place);
  return expr;
}

function resultType(binding: Binding, expr: Application, entry: PlanFunction): ValueType {
  const types = expr.args.map((arg) => typeIn(binding, arg));
  for (const [index, type] of types.entries()) {
    const wanted = entry.takes[index];
    const arg = expr.args[index];
    if (wanted === 'unit' && !timeUnits.some((unit) => arg?.kind === 'literal' && arg.value === unit)) {
      fail('type', `"${expr.fn}" needs a unit first, one of ${timeUnits.join(', ')}.`);
    }
    if (type === 'blob' && (wanted === 'number' || wanted === 'moment')) {
      fail(
        'type',
        `"${expr.fn}" needs a ${wanted === 'number' ? 'number' : 'date'}, and was given binary data.`,
      );
    }
  }
  if (entry.returns === 'first') return types[0] ?? 'other';
  if (entry.returns === 'number') return arithmeticType(types.slice(0, 1));
  if (entry.returns !== 'common') return entry.returns;
  return commonType(types.filter((_, index) => (entry.takes[index] ?? entry.takes.at(-1)) === 'common'));
}

function operatorType(op: string, left: ValueType, right: ValueType): ValueType {
  if (op === '||') return 'text';
  if (left === 'blob' || right === 'blob') fail('type', `"${op}" needs numbers, and was given binary data.`);
  if (isTemporal(left) && isNumeric(right) && (op === '+' || op === '-')) return 'other';
  return arithmeticType([left, right]);
}

export function bindExpr(binding: Binding, scope: Scope, expr: Expr, place: Place): Expr {
  if (expr.kind === 'column') {
    const found = resolveColumn(binding, scope, expr, place.clause);
    return found.kind === 'column' ? found : checkReused(found, place);
  }
  checkPlace(expr, place);
  let inner = place;
  if (expr.kind === 'aggregate') inner = { clause: `"${expr.fn}"` };
  if (expr.kind === 'window') inner = { clause: `"${expr.fn}"`, aggregates: place.aggregates };

  let queryType: ValueType = 'other';
  const changed = mapChildren(expr, (child) => {
    if (!isPlan(child)) return bindExpr(binding, scope, child, inner);
    const { plan, fields } = bindQuery(binding, scope, child);
    if (expr.kind !== 'exists' && fields.length !== 1) {
      fail('shape', `A subquery in ${place.clause} gives ${fields.length} columns where one is needed.`);
    }
    queryType = fields[0]?.type ?? 'other';
    return plan;
  });
  const node = changed === expr ? { ...expr } : changed;

  switch (node.kind) {
    case 'literal':
      checkLiteral(node);
      return typed(binding, node, literalType(node));
    case 'aggregate':
    case 'window':
    case 'call': {
      const entry = functionOf(node, place);
      return typed(binding, { ...node, fn: entry.name }, resultType(binding, node, entry));
    }
    case 'binary':
      return typed(
        binding,
        node,
        operatorType(node.op, typeIn(binding, node.left), typeIn(binding, node.right)),
      );
    case 'case': {
      const results = [...node.branches.map(({ then }) => then), ...(node.otherwise ? [node.otherwise] : [])];
      return typed(binding, node, commonType(results.map((result) => typeIn(binding, result))));
    }
    case 'subquery':
      return typed(binding, node, queryType);
    case 'cast':
      if (node.to === 'other') fail('type', `A cast in ${place.clause} does not say to what type.`);
      return typed(binding, node, node.to);
    case 'bucket':
      return typed(binding, node, 'text');
    case 'relativeTime': {
      const isDay = node.start && !['hour', 'minute', 'second'].includes(node.unit);
      if (!Number.isInteger(node.offset)) fail('type', `A time cannot move by ${node.offset} ${node.unit}s.`);
      return typed(binding, node, isDay ? 'date' : 'timestamp');
    }
    case 'compare':
    case 'and':
    case 'or':
    case 'not':
    case 'isNull':
    case 'in':
    case 'inQuery':
    case 'between':
    case 'like':
    case 'exists':
      return typed(binding, node, 'boolean');
  }
}
