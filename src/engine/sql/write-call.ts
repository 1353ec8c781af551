/** Writes functions, aggregates and windows from the function table. */
import { literal } from './plan/build.ts';
import { functionNamed, type PlanFunction, templateFor } from './plan/functions.ts';
import type { AggregateExpr, Expr, Frame, Ordering, WindowExpr } from './plan/schema.ts';
import { commonType } from './plan/types.ts';
import { fill, type Sql } from './fragment.ts';
import { withoutModifiers } from './write-dates.ts';
import { writeCondition, writeExpr, writeOrdering } from './write-expr.ts';
import { inline, writeAs, writeNumeric } from './write-value.ts';
import { lacks, made, typeOf, type Writer } from './writer.ts';

export type CallExpr = Extract<Expr, { kind: 'call' }>;

function entryOf(fn: string): PlanFunction {
  const entry = functionNamed(fn);
  if (!entry) throw new Error(`The function "${fn}" was not bound.`);
  return entry;
}

function templateOf(writer: Writer, entry: PlanFunction, args: readonly Expr[]): string {
  const owner = writer.dialect.spellings.find((name) => entry.sql?.[name] !== undefined);
  const listed = owner && entry.sql?.[owner];
  const values = args.map((arg) => (arg.kind === 'literal' ? arg.value : undefined));
  const spelling = typeof listed === 'function' ? listed(values) : listed;
  if (spelling === null) lacks(writer, `equivalent of ${entry.name}() as it is used here`);
  return templateFor(spelling ?? `${entry.name.toUpperCase()}($*)`, args.length);
}

function writeArguments(writer: Writer, { takes, takesDates }: PlanFunction, args: readonly Expr[]): Sql[] {
  const parameters = args.map((_, index) => takes[index] ?? takes.at(-1) ?? 'any');
  const common = commonType(
    args.flatMap((arg, index) => (parameters[index] === 'common' ? typeOf(writer, arg) : [])),
  );
  return args.map((arg, index) => {
    const parameter = parameters[index] ?? 'any';
    switch (parameter) {
      case 'any':
        return writeExpr(writer, arg);
      case 'unit':
      case 'format':
      case 'modifier':
        return writeExpr(arg.kind === 'literal' ? inline(writer) : writer, arg);
      case 'number':
        return writeNumeric(writer, arg);
      case 'common':
        return writeAs(writer, arg, common);
      case 'moment':
        return writeAs(writer, arg, takesDates && typeOf(writer, arg) === 'date' ? 'date' : 'timestamp');
      case 'integer':
      case 'text':
        return writeAs(writer, arg, parameter);
    }
  });
}

export function writeCall(writer: Writer, given: CallExpr): Sql {
  const isSqliteDate = writer.dialect.strict && entryOf(given.fn).takes.includes('modifier');
  const expr = isSqliteDate ? withoutModifiers(writer, given) : given;
  if (expr.kind !== 'call') return writeExpr(writer, expr);
  const entry = entryOf(expr.fn);
  return fill(templateOf(writer, entry, expr.args), writeArguments(writer, entry, expr.args));
}

function writeOrder(writer: Writer, orderBy: readonly Ordering[]): string {
  return `ORDER BY ${orderBy.map((key) => writeOrdering(writer, key, writeExpr(writer, key.expr).text)).join(', ')}`;
}

/** An aggregate or a window function, with `window` after its filter. */
export function writeOverRows(writer: Writer, expr: AggregateExpr | WindowExpr, window = ''): Sql {
  const { filter } = expr;
  const entry = entryOf(expr.fn);
  let { args } = expr;
  let over = window;
  if (filter && writer.dialect.hasFilterClause) {
    over = ` FILTER (WHERE ${writeCondition(writer, filter).text})${window}`;
  } else if (filter) {
    const [value = literal(1), ...rest] = args;
    args = [
      made(writer, { kind: 'case', branches: [{ when: filter, then: value }] }, typeOf(writer, value)),
      ...rest,
    ];
  }
  let template = templateOf(writer, entry, args);
  // Lengths of time are kept as times, which DuckDB does not add up.
  const isOfTimes = /^(sum|avg)$/.test(entry.name) && typeOf(writer, args[0]!) === 'time';
  if (isOfTimes && writer.dialect.spellings.includes('duckdb'))
    template = `TO_MICROSECONDS(CAST(${entry.name.toUpperCase()}(EPOCH_US($1))$over AS BIGINT))`;
  const written = writeArguments(writer, entry, args);
  if (expr.kind === 'aggregate' && expr.distinct) {
    const canSayDistinct = template.split('$1').length <= 2 && !template.includes('WITHIN GROUP');
    if (!canSayDistinct) lacks(writer, `${entry.name}() of distinct values`);
    template = template.replace(/\((?=\$[1*])/, '(DISTINCT ');
  }
  if (expr.kind === 'aggregate' && expr.orderBy?.length) {
    if (writer.dialect.lacks.includes('ordered-list')) {
      writer.lints.add(`ORDER BY inside ${entry.name}() is not in every version of ${writer.dialect.label}.`);
    }
    template = template.replace(/\)(?=\$over|$)/, () => ' $order)');
  }
  const order = expr.kind === 'aggregate' ? writeOrder(writer, expr.orderBy ?? []) : '';
  return fill(template.includes('$over') ? template : `${template}$over`, written, { over, order });
}

function writeFrame(writer: Writer, { unit, start, end }: Frame): string {
  const edge = (rows: number | null, unbounded: string): string => {
    if (rows === null) return `UNBOUNDED ${unbounded}`;
    return rows === 0 ? 'CURRENT ROW' : `${Math.abs(rows)} ${rows < 0 ? 'PRECEDING' : 'FOLLOWING'}`;
  };
  const { lacks: missing } = writer.dialect;
  if (unit === 'groups' && missing.includes('groups-frame')) lacks(writer, 'GROUPS window frames');
  if (unit === 'range' && missing.includes('range-offset')) lacks(writer, 'RANGE window frames');
  return `${unit.toUpperCase()} BETWEEN ${edge(start, 'PRECEDING')} AND ${edge(end, 'FOLLOWING')}`;
}

export function writeWindow(writer: Writer, expr: WindowExpr): Sql {
  const { partitionBy = [], orderBy = [], frame } = expr;
  const needsFrame = entryOf(expr.fn).kind === 'aggregate' || expr.fn.endsWith('_value');
  if (!frame && orderBy.length > 0 && needsFrame && writer.dialect.lacks.includes('range-offset')) {
    lacks(writer, 'default window frame; add ROWS UNBOUNDED PRECEDING, which differs only for ties');
  }
  if (templateOf(writer, entryOf(expr.fn), expr.args).includes('WITHIN GROUP')) {
    lacks(writer, `${expr.fn} over a window`);
  }
  const clauses = [
    partitionBy.length > 0
      ? `PARTITION BY ${partitionBy.map((key) => writeExpr(writer, key).text).join(', ')}`
      : [],
    orderBy.length > 0 ? writeOrder(writer, orderBy) : [],
    frame ? writeFrame(writer, frame) : [],
  ];
  return writeOverRows(writer, expr, ` OVER (${clauses.flat().join(' ')})`);
}
