/** Writes one value of a bound plan. */
import { fold } from './plan/names.ts';
import type { ColumnExpr, Expr, Ordering, Plan, ValueType } from './plan/schema.ts';
import { selectsOf } from './plan/select-parts.ts';
import { commonType, isNumeric } from './plan/types.ts';
import { same } from './plan/walk.ts';
import { writeName } from './dialects/dialect.ts';
import { atLeast, atom, fill, rank, type Sql } from './fragment.ts';
import { resolveTime } from './moments.ts';
import { writeCall, writeOverRows, writeWindow } from './write-call.ts';
import { writeBetween, writeComparison, writeIn, writeInQuery, writeLike } from './write-condition.ts';
import { bucketAsText } from './write-dates.ts';
import { writeSubquery } from './write-query.ts';
import { convert, writeAs, writeLiteral, writeMoment, writeNumeric } from './write-value.ts';
import { type Level, typeOf, ungrouped, type Writer } from './writer.ts';

type Binary = Extract<Expr, { kind: 'binary' }>;

export function outputTypes(writer: Writer, plan: Plan): ValueType[] {
  const rows = selectsOf(plan).map(({ outputs }) =>
    outputs.map((output) => (output.kind === 'value' ? typeOf(writer, output.expr) : 'other')),
  );
  return (rows[0] ?? []).map((_, index) => commonType(rows.map((row) => row[index] ?? 'other')));
}

function writeColumn(writer: Writer, expr: ColumnExpr): Sql {
  const { dialect, level: own } = writer;
  const { source, name } = expr;
  let level: Level | undefined = own;
  while (level && source !== undefined && !level.sources.includes(source)) level = level.parent;
  if (level !== own && dialect.lacks.includes('correlated-subquery')) {
    writer.lints.add(`${dialect.label} runs only some subqueries that refer to the query around them.`);
  }
  const isPlain =
    source === undefined || (level === own && own?.sources.length === 1 && !own.shadowed.has(fold(name)));
  const sql = atom(
    isPlain ? writeName(dialect, name) : `${writeName(dialect, source)}.${writeName(dialect, name)}`,
  );
  if (!level?.grouping || level.grouping.keys.some((key) => same(key, expr))) return sql;

  // As in SQLite, a column beside one min() or max() comes from the row that holds that value.
  const { extreme } = level.grouping;
  const { anyValue, valueAt } = dialect.templates;
  if (!extreme?.args[0] || level !== own) {
    writer.arbitrary.add(name);
    return fill(anyValue, [sql]);
  }
  if (!valueAt)
    writer.lints.add(`${dialect.label} cannot take "${name}" from the row with the ${extreme.fn}imum.`);
  const template = valueAt?.[extreme.fn === 'min' ? 'min' : 'max'] ?? anyValue;
  return fill(template, [sql, writeExpr(ungrouped(writer), extreme.args[0])]);
}

/** Dividing by zero gives NULL in a plan, and an error or infinity on strict engines. */
function writeDivisor(writer: Writer, expr: Expr, sql: Sql): Sql {
  const isNumber = (node: Expr | undefined, test: (value: number) => boolean): boolean =>
    node?.kind === 'literal' && typeof node.value === 'number' && test(node.value);
  const isSafe =
    isNumber(expr, (value) => Math.abs(value) >= 1) ||
    (expr.kind === 'call' && expr.fn === 'nullif' && isNumber(expr.args[1], (value) => value === 0));
  return isSafe || !writer.dialect.strict ? sql : fill('NULLIF($1, 0)', [sql]);
}

function infix(op: string, left: Sql, right: Sql): Sql {
  // Text is never a bare operand of arithmetic, nor arithmetic of `||`.
  const level = op === '+' || op === '-' ? rank.sum : rank.product;
  return { text: `${atLeast(level, left)} ${op} ${atLeast(level + 1, right)}`, rank: level };
}

function writeBinary(writer: Writer, expr: Binary): Sql {
  const { op, left, right } = expr;
  const { strict, realDivision, templates } = writer.dialect;
  if (op === '||') {
    const [first, second] = [writeAs(writer, left, 'text'), writeAs(writer, right, 'text')];
    const start = first.rank === rank.concat ? first.text : atLeast(rank.sign, first);
    return { text: `${start} || ${atLeast(rank.sign, second)}`, rank: rank.concat };
  }
  if (op !== '/' && op !== '%') return infix(op, writeNumeric(writer, left), writeNumeric(writer, right));
  if (strict && (op === '%' || typeOf(writer, expr) === 'integer')) {
    const operands = [
      writeAs(writer, left, 'integer'),
      writeDivisor(writer, right, writeAs(writer, right, 'integer')),
    ];
    return fill(op === '%' ? templates.remainder : templates.integerDivision, operands);
  }
  const isNeedlessCast =
    realDivision && left.kind === 'cast' && left.to === 'real' && isNumeric(typeOf(writer, left.operand));
  const dividend = writeNumeric(writer, isNeedlessCast ? left.operand : left);
  return infix(op, dividend, writeDivisor(writer, right, writeNumeric(writer, right)));
}

function writeCase(writer: Writer, expr: Extract<Expr, { kind: 'case' }>): Sql {
  const result = (value: Expr): string => writeAs(writer, value, typeOf(writer, expr)).text;
  const branches = expr.branches.map(
    ({ when, then }) => `WHEN ${writeCondition(writer, when).text} THEN ${result(then)}`,
  );
  return atom(`CASE ${branches.join(' ')}${expr.otherwise ? ` ELSE ${result(expr.otherwise)}` : ''} END`);
}

export function writeCondition(writer: Writer, expr: Expr): Sql {
  return writeAs(writer, expr, 'boolean');
}

export function writeOrdering(
  writer: Writer,
  { descending, nulls }: Ordering,
  key: string,
  mayBeNull = true,
): string {
  const wanted = nulls ?? (descending ? 'last' : 'first');
  const isUsual = !mayBeNull || wanted === writer.dialect.nulls[descending ? 1 : 0];
  return `${key}${descending ? ' DESC' : ''}${isUsual ? '' : ` NULLS ${wanted.toUpperCase()}`}`;
}

export function writeExpr(outer: Writer, expr: Expr): Sql {
  const isGroupKey = outer.level?.grouping?.keys.some((key) => same(key, expr)) ?? false;
  const writer = isGroupKey ? ungrouped(outer) : outer;
  switch (expr.kind) {
    case 'column':
      return writeColumn(writer, expr);
    case 'literal':
      return writeLiteral(writer, expr);
    case 'relativeTime':
      return writeMoment(writer, resolveTime(expr, writer.now), typeOf(writer, expr));
    case 'aggregate':
      return writeOverRows(ungrouped(writer), expr);
    case 'window':
      return writeWindow(writer, expr);
    case 'call':
      return writeCall(writer, expr);
    case 'bucket':
      return writeExpr(writer, bucketAsText(writer, expr, isGroupKey));
    case 'binary':
      return writeBinary(writer, expr);
    case 'case':
      return writeCase(writer, expr);
    case 'cast':
      return convert(writer, writeExpr(writer, expr.operand), typeOf(writer, expr.operand), expr.to);
    case 'compare':
      return writeComparison(writer, expr);
    case 'between':
      return writeBetween(writer, expr);
    case 'in':
      return writeIn(writer, expr);
    case 'inQuery':
      return writeInQuery(writer, expr, outputTypes(writer, expr.query)[0] ?? 'other');
    case 'like':
      return writeLike(writer, expr);
    case 'and':
    case 'or': {
      // An AND inside an OR needs no parentheses, but reads better with them.
      const operands = expr.operands.map((operand) => {
        return atLeast(
          operand.kind === expr.kind ? rank[expr.kind] : rank.not,
          writeCondition(writer, operand),
        );
      });
      return { text: operands.join(` ${expr.kind.toUpperCase()} `), rank: rank[expr.kind] };
    }
    case 'not':
      return { text: `NOT ${atLeast(rank.atom, writeCondition(writer, expr.operand))}`, rank: rank.not };
    case 'isNull': {
      const operand = atLeast(rank.concat, writeExpr(writer, expr.operand));
      return { text: `${operand} IS ${expr.negated ? 'NOT ' : ''}NULL`, rank: rank.compare };
    }
    case 'exists':
      return {
        text: `${expr.negated ? 'NOT ' : ''}EXISTS ${writeSubquery(writer, expr.query, {})}`,
        rank: rank.not,
      };
    case 'subquery':
      return atom(writeSubquery(writer, expr.query, { firstRow: true }));
  }
}
