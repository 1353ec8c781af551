/** Lifts operators, in the order that the engine applies them, and comparisons of whole rows. */
import { and, binary, call, column, compare, literal, or, select } from './plan/build.ts';
import { fail } from './plan/fault.ts';
import { type Comparison, type Expr, type TimeUnit, timeUnits } from './plan/schema.ts';
import { compact, same } from './plan/walk.ts';
import { liftExpr, liftSubject, liftTruth } from './lift-expr.ts';
import { liftQuery } from './lift-query.ts';
import type { Lifting } from './lifting.ts';
import { checkGrouping } from './misgrouped.ts';
import { type ExprVariants, type Query, type SqlExpr, unsupported, variantName } from './syntax.ts';

type Operation = ExprVariants['BinaryOp'];

const comparisons: Record<string, Comparison> = {
  Eq: '=',
  NotEq: '<>',
  Lt: '<',
  LtEq: '<=',
  Gt: '>',
  GtEq: '>=',
  Is: 'is',
  IsNot: 'is not',
};

const arithmetic: Record<string, Extract<Expr, { kind: 'binary' }>['op']> = {
  Plus: '+',
  Minus: '-',
  Multiply: '*',
  Divide: '/',
  DuckIntegerDivide: '/',
  Modulo: '%',
  StringConcat: '||',
};

const functions: Record<string, string> = {
  BitwiseAnd: 'bitwise_and',
  BitwiseOr: 'bitwise_or',
  PGBitwiseShiftLeft: 'shift_left',
  PGBitwiseShiftRight: 'shift_right',
};

/** Loosest first. The parser ranks `||` with `*`, which no engine does. */
function ranking(isLoose: boolean): string[][] {
  const [logic, order] = [
    [['Or'], ['And']],
    ['Lt', 'LtEq', 'Gt', 'GtEq'],
  ];
  const sums = [
    ['Plus', 'Minus'],
    ['Multiply', 'Divide', 'DuckIntegerDivide', 'Modulo'],
  ];
  const bits = Object.keys(functions);
  return isLoose
    ? [...logic, ['Eq', 'NotEq', 'Is', 'IsNot', 'Glob'], order, bits, ...sums, ['StringConcat', 'LongArrow']]
    : [...logic, ['Eq', 'NotEq', ...order], ['Glob'], [...bits, 'StringConcat', 'LongArrow'], ...sums];
}

const rankings = { loose: ranking(true), standard: ranking(false) };

/** Regroups a run of operators that has no parentheses. */
function regroup(lifting: Lifting, root: Operation): Operation {
  const ranks = lifting.loose ? rankings.loose : rankings.standard;
  const rankOf = (op: Operation['op']): number => {
    const rank = ranks.findIndex((names) => names.includes(variantName(op)));
    return rank < 0 ? unsupported(`the operator ${variantName(op)}`) : rank;
  };
  const operands: SqlExpr[] = [];
  const operators: Operation['op'][] = [];
  function reduce(rank: number): void {
    while (operators.length > 0 && rankOf(operators.at(-1)!) >= rank) {
      const [left, right] = operands.splice(-2) as [SqlExpr, SqlExpr];
      operands.push({ BinaryOp: { left, op: operators.pop()!, right } });
    }
  }
  function read(node: SqlExpr): void {
    if (!node.BinaryOp) return void operands.push(node);
    checkGrouping(node);
    read(node.BinaryOp.left);
    reduce(rankOf(node.BinaryOp.op));
    operators.push(node.BinaryOp.op);
    read(node.BinaryOp.right);
  }
  read({ BinaryOp: root });
  reduce(0);
  return operands[0]!.BinaryOp!;
}

function compareRows(left: readonly Expr[], op: Comparison, right: readonly Expr[]): Expr {
  if (left.length !== right.length)
    fail('shape', `A row of ${left.length} values is compared with ${right.length}.`);
  const first = compare(left[0]!, op, right[0]!);
  if (left.length === 1) return first;
  const rest = compareRows(left.slice(1), op, right.slice(1));
  if (op === '=' || op === 'is') return and(first, rest);
  if (op === '<>' || op === 'is not') return or(first, rest);
  const decides = compare(left[0]!, op.startsWith('<') ? '<' : '>', right[0]!);
  return or(decides, and(compare(left[0]!, '=', right[0]!), rest));
}

/** The rows of a subquery as a source, and its columns under names that cannot hide an outer one. */
function rowsOf(
  lifting: Lifting,
  query: Query,
  width: number,
): { columns: Expr[]; from: Parameters<typeof select>[1] } {
  const names = Array.from({ length: width }, (_, index) => `row_value_${index + 1}`);
  const from = {
    kind: 'query',
    query: liftQuery(lifting, query),
    alias: 'row_values',
    columns: names,
  } as const;
  return { columns: names.map((name) => column(from.alias, name)), from: { from } };
}

function liftRow(lifting: Lifting, node: SqlExpr, width: number): Expr[] {
  if (!node.Subquery) return (node.Tuple ?? [node]).map((item) => liftExpr(lifting, item));
  const { columns, from } = rowsOf(lifting, node.Subquery, width);
  return columns.map((expr) => ({ kind: 'subquery', query: select([expr], from) }));
}

export function liftComparison(lifting: Lifting, left: SqlExpr, op: Comparison, right: SqlExpr): Expr {
  const width = (left.Tuple ?? right.Tuple)?.length;
  if (width) return compareRows(liftRow(lifting, left, width), op, liftRow(lifting, right, width));
  const other = liftExpr(lifting, right);
  // To SQLite, this is the same as IS TRUE.
  if (
    lifting.loose &&
    op.startsWith('is') &&
    !right.UnaryOp &&
    other.kind === 'literal' &&
    typeof other.value === 'boolean'
  )
    return liftTruth(lifting, left, other.value, op === 'is not');
  return compare(other.kind === 'literal' ? liftSubject(lifting, left) : liftExpr(lifting, left), op, other);
}

function rowInQuery(lifting: Lifting, row: readonly Expr[], query: Query): Expr {
  const { columns, from } = rowsOf(lifting, query, row.length);
  const match = compareRows(row, '=', columns);
  const some = (where: Expr): Expr => ({ kind: 'exists', query: select([literal(1)], { ...from, where }) });
  // As with IN, the answer is unknown when only a NULL keeps a row from matching.
  const branches = [
    { when: some(match), then: literal(true) },
    { when: some({ kind: 'isNull', operand: match }), then: literal(null) },
  ];
  return { kind: 'case', branches, otherwise: literal(false) };
}

export function liftIn(lifting: Lifting, { expr, target, negated }: ExprVariants['In']): Expr {
  const { List: list, Subquery: query } = target;
  if (!list && !query) unsupported('IN with neither a list nor a subquery');
  if (expr.Tuple) {
    const row = expr.Tuple.map((item) => liftExpr(lifting, item));
    const matches = (list ?? []).map((item) => compareRows(row, '=', liftRow(lifting, item, row.length)));
    const operand = query ? rowInQuery(lifting, row, query) : (or(...matches) ?? literal(false));
    return negated ? { kind: 'not', operand } : operand;
  }
  const values = (list ?? []).map((item) => liftExpr(lifting, item));
  if (query) {
    return compact<Expr>({
      kind: 'inQuery',
      operand: liftExpr(lifting, expr),
      query: liftQuery(lifting, query),
      negated,
    });
  }
  const operand = values.every(({ kind }) => kind === 'literal')
    ? liftSubject(lifting, expr)
    : liftExpr(lifting, expr);
  return { kind: 'in', operand, values, ...(negated && { negated }) };
}

function liftInterval(
  lifting: Lifting,
  interval: ExprVariants['Interval'],
): { unit: TimeUnit; count: number } {
  const amount = liftExpr(lifting, interval.value);
  const text = `${amount.kind === 'literal' ? amount.value : '?'} ${variantName(interval.leading_field ?? '')}`;
  const [, count, name] = /^\s*([-+]?\d+)\s*([a-z]+?)s?\s*$/.exec(text.toLowerCase()) ?? [];
  const unit = timeUnits.find((candidate) => candidate === name);
  if (!unit || interval.last_field) unsupported('an interval other than a whole number of one unit');
  return { unit, count: Number(count) };
}

/** `moment + INTERVAL '3 days'` or `moment - n * INTERVAL '1 day'`; nothing for any other operation. */
function liftShift(lifting: Lifting, { left, op, right }: Operation): Expr | undefined {
  const product = right.BinaryOp?.op === 'Multiply' ? right.BinaryOp : undefined;
  const interval = (product?.right ?? right).Interval;
  if (!interval || (op !== 'Plus' && op !== 'Minus')) return undefined;
  const { unit, count } = liftInterval(lifting, interval);
  const step = literal(op === 'Plus' ? count : 0 - count);
  const times = product && liftExpr(lifting, product.left);
  const amount = !times ? step : step.value === 1 ? times : binary(times, '*', step);
  return call('date_add', literal(unit), amount, liftExpr(lifting, left));
}

function liftOperation(lifting: Lifting, { left, op: variant, right }: Operation): Expr {
  const op = variantName(variant);
  const comparison = comparisons[op];
  // This is how screen.ts says NOT GLOB.
  if (op === 'Eq' && left.BinaryOp?.op === 'Glob' && same(liftExpr(lifting, right), literal(0)))
    return { kind: 'not', operand: liftOperation(lifting, left.BinaryOp) };
  if (comparison) return liftComparison(lifting, left, comparison, right);
  const lift = (node: SqlExpr): Expr =>
    node.BinaryOp ? liftOperation(lifting, node.BinaryOp) : liftExpr(lifting, node);
  const shifted = liftShift(lifting, { left, op, right });
  if (shifted) return shifted;
  const [a, b] = [lift(left), lift(right)];
  if (op === 'And') return and(a, b);
  if (op === 'Or') return or(a, b);
  if (op === 'Glob') return call('glob', b, a);
  if (op === 'LongArrow' && b.kind === 'literal' && String(b.value).startsWith('$'))
    return call('json_extract', a, b);
  if (op === 'Modulo' && !lifting.loose) return call('remainder', a, b);
  if (op === 'Divide' && lifting.realDivision)
    return binary({ kind: 'cast', operand: a, to: 'real' }, '/', b);
  if (functions[op]) return call(functions[op], a, b);
  return { kind: 'binary', op: arithmetic[op] ?? unsupported(`the operator ${op}`), left: a, right: b };
}

export function liftOperators(lifting: Lifting, node: Operation): Expr {
  return liftOperation(lifting, regroup(lifting, node));
}
