/** Lifts one value. */
import { call, column, compare, literal } from './plan/build.ts';
import { sameName } from './plan/names.ts';
import type { Expr } from './plan/schema.ts';
import { compact } from './plan/walk.ts';
import { liftCast, liftFunction, liftTypedString } from './lift-call.ts';
import { liftComparison, liftIn, liftOperators } from './lift-operators.ts';
import { liftQuery } from './lift-query.ts';
import type { Lifting } from './lifting.ts';
import { checkGrouping } from './misgrouped.ts';
import {
  type ExprVariants,
  type Identifier,
  type SqlExpr,
  unsupported,
  type Value,
  variantName,
} from './syntax.ts';

function liftNumber(text: string): Expr {
  const digits = text.replaceAll('_', '');
  const value = Number(digits);
  if (!Number.isFinite(value)) return literal(digits, 'real');
  if (!/^-?(\d+|0x[\da-f]+)$/i.test(digits))
    return Number.isInteger(value) ? literal(value, 'real') : literal(value);
  return Number.isSafeInteger(value) ? literal(value) : literal(BigInt(digits).toString(), 'integer');
}

export function liftValue({ value, span }: Value): Expr {
  if (value === 'Null') return literal(null);
  if (value.Number) return liftNumber(value.Number[0]);
  const hex = value.HexStringLiteral;
  if (hex !== undefined) {
    // The parser gives 0x1F and x'1F' the same node; only their lengths differ.
    const isNumber = span !== undefined && span.end.column - span.start.column === hex.length + 2;
    return isNumber ? liftNumber(`0x${hex}`) : literal(`0x${hex}`, 'blob');
  }
  return literal(
    value.SingleQuotedString ?? value.Boolean ?? unsupported('a parameter or a special kind of string'),
  );
}

export function isInReach(lifting: Lifting, word: string): boolean {
  return lifting.names.some((names) => names.some(({ name }) => sameName(name, word)));
}

/** SQLite reads a name in double quotes as text when nothing in reach has that name. */
function liftIdentifier(lifting: Lifting, { value, quote_style: quote }: Identifier): Expr {
  return lifting.loose && quote === '"' && !isInReach(lifting, value)
    ? literal(value)
    : column(undefined, value);
}

/** In SQLite, a column called `true` or `false` comes before the constant. */
function liftConstant(lifting: Lifting, node: Value): Expr {
  const word = node.value === 'Null' ? undefined : node.value.Boolean?.toString();
  return word && lifting.loose && isInReach(lifting, word) ? column(undefined, word) : liftValue(node);
}

/** Lifts a value that would be pointless as text, so that a misspelt name in quotes is an error and not a string. */
export function liftSubject(lifting: Lifting, node: SqlExpr): Expr {
  return node.Identifier && !lifting.quotedText
    ? column(undefined, node.Identifier.value)
    : liftExpr(lifting, node);
}

function liftUnary(lifting: Lifting, { op, expr }: ExprVariants['UnaryOp']): Expr {
  const number = expr.Value?.value !== 'Null' ? expr.Value?.value.Number : undefined;
  if (op === 'Minus' && number && Number(number[0]) !== 0) return liftNumber(`-${number[0]}`);
  const operand = liftExpr(lifting, expr);
  if (op === 'Plus') return operand.kind === 'column' ? call('unary_plus', operand) : operand;
  if (op === 'Minus') return call('negate', operand);
  if (op === 'BitwiseNot') return { kind: 'binary', op: '-', left: literal(-1), right: operand };
  return op === 'Not' ? { kind: 'not', operand } : unsupported(`the operator ${variantName(op)}`);
}

function liftLike(lifting: Lifting, node: ExprVariants['Like'], caseSensitive: boolean): Expr {
  if (node.any) unsupported('LIKE ANY');
  const given = node.escape_char ? liftExpr(lifting, node.escape_char) : literal(lifting.likeEscape ?? '');
  const escape = given.kind === 'literal' ? String(given.value) : undefined;
  if (escape === undefined || escape.length > 1) unsupported('an ESCAPE that is not one character');
  const [operand, pattern] = [liftSubject(lifting, node.expr), liftExpr(lifting, node.pattern)];
  return compact<Expr>({
    kind: 'like',
    operand,
    pattern,
    escape: escape || undefined,
    caseSensitive,
    negated: node.negated,
  });
}

export function liftTruth(lifting: Lifting, node: SqlExpr, truth: boolean, negated: boolean): Expr {
  const operand = liftExpr(lifting, node);
  const when: Expr = truth ? operand : { kind: 'not', operand };
  return { kind: 'case', branches: [{ when, then: literal(!negated) }], otherwise: literal(negated) };
}

function liftCase(
  lifting: Lifting,
  { operand, conditions, else_result: otherwise }: ExprVariants['Case'],
): Expr {
  const subject = operand && liftSubject(lifting, operand);
  const branches = conditions.map(({ condition, result }) => {
    const when = liftExpr(lifting, condition);
    return {
      when: subject ? compare(subject, '=', when) : when,
      then: liftExpr(lifting, result),
    };
  });
  return compact<Expr>({ kind: 'case', branches, otherwise: otherwise && liftExpr(lifting, otherwise) });
}

function liftCall(lifting: Lifting, fn: string, ...args: (SqlExpr | undefined)[]): Expr {
  return call(fn, ...args.flatMap((arg) => (arg ? liftExpr(lifting, arg) : [])));
}

function liftRounding(lifting: Lifting, fn: string, { expr, field }: ExprVariants['Ceil']): Expr {
  return field.DateTimeField === 'NoDateTime' ? liftCall(lifting, fn, expr) : unsupported(`${fn} to a unit`);
}

const lifters: { [Name in keyof ExprVariants]: (lifting: Lifting, node: ExprVariants[Name]) => Expr } = {
  Identifier: liftIdentifier,
  CompoundIdentifier: (_, parts) => column(parts.at(-2)?.value, parts.at(-1)?.value ?? ''),
  Value: liftConstant,
  TypedString: (_, node) => liftTypedString(node),
  Interval: () => unsupported('an interval that is not added to a date'),
  Nested: (lifting, node) => liftExpr(lifting, node),
  Tuple: () => unsupported('a row of values here'),
  BinaryOp: (lifting, node) => liftOperators(lifting, node),
  UnaryOp: liftUnary,
  IsNull: (lifting, node) => ({ kind: 'isNull', operand: liftSubject(lifting, node) }),
  IsNotNull: (lifting, node) => ({ kind: 'isNull', operand: liftSubject(lifting, node), negated: true }),
  IsTrue: (lifting, node) => liftTruth(lifting, node, true, false),
  IsNotTrue: (lifting, node) => liftTruth(lifting, node, true, true),
  IsFalse: (lifting, node) => liftTruth(lifting, node, false, false),
  IsNotFalse: (lifting, node) => liftTruth(lifting, node, false, true),
  IsDistinctFrom: (lifting, [left, right]) => liftComparison(lifting, left, 'is not', right),
  IsNotDistinctFrom: (lifting, [left, right]) => liftComparison(lifting, left, 'is', right),
  In: (lifting, node) => liftIn(lifting, node),
  Between: (lifting, { expr, low, high, negated }) =>
    compact<Expr>({
      kind: 'between',
      operand: liftExpr(lifting, expr),
      low: liftExpr(lifting, low),
      high: liftExpr(lifting, high),
      negated,
    }),
  Like: (lifting, node) => liftLike(lifting, node, lifting.caseSensitiveLike),
  ILike: (lifting, node) => liftLike(lifting, node, false),
  Exists: (lifting, { subquery, negated }) =>
    compact<Expr>({ kind: 'exists', query: liftQuery(lifting, subquery), negated }),
  Subquery: (lifting, node) => ({ kind: 'subquery', query: liftQuery(lifting, node) }),
  Case: liftCase,
  Cast: (lifting, node) => liftCast(lifting, node),
  Collate: (lifting, { expr, collation }) => {
    const name = collation.at(-1)?.Identifier.value ?? '';
    return sameName(name, 'nocase')
      ? liftCall(lifting, 'nocase', expr)
      : unsupported(`the collation ${name}`);
  },
  Function: (lifting, node) => liftFunction(lifting, node),
  Substring: (lifting, node) =>
    liftCall(
      lifting,
      'substr',
      node.expr,
      node.substring_from ?? unsupported('SUBSTRING without a start'),
      node.substring_for,
    ),
  Trim: (lifting, node) => {
    const fn = { Leading: 'ltrim', Trailing: 'rtrim' }[node.trim_where ?? ''] ?? 'trim';
    return liftCall(lifting, fn, node.expr, node.trim_what, ...(node.trim_characters ?? []));
  },
  Extract: (lifting, { field, expr }) => liftCall(lifting, variantName(field).toLowerCase(), expr),
  Ceil: (lifting, node) => liftRounding(lifting, 'ceil', node),
  Floor: (lifting, node) => liftRounding(lifting, 'floor', node),
  Position: (lifting, node) => liftCall(lifting, 'instr', node.in, node.expr),
};

export function liftExpr(lifting: Lifting, node: SqlExpr): Expr {
  checkGrouping(node);
  const name = variantName(node) as keyof ExprVariants;
  const lifter = lifters[name] as ((lifting: Lifting, node: unknown) => Expr) | undefined;
  return lifter ? lifter(lifting, node[name]) : unsupported(`this kind of value (${name})`);
}
