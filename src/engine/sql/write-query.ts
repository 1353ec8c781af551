/** Writes the clauses of a bound query, one to a line. */
import { column, conjuncts, output } from './plan/build.ts';
import { fold, sourceName } from './plan/names.ts';
import type { Expr, Join, Plan, Select, SetOperation, Source, ValueType } from './plan/schema.ts';
import { isGrouped, sourcesOf, valuesOf } from './plan/select-parts.ts';
import { collect, same, walk } from './plan/walk.ts';
import { writeName } from './dialects/dialect.ts';
import { atLeast, rank } from './fragment.ts';
import { withRankedMedians } from './median.ts';
import { groupedBy } from './write-dates.ts';
import { outputTypes, writeCondition, writeExpr, writeOrdering } from './write-expr.ts';
import { writeAs } from './write-value.ts';
import { lacks, type Level, made, type Writer } from './writer.ts';
import { bareColumns } from './plan/columns.ts';

/** What the place of a query asks of it. */
interface Use {
  /** Whether anything reads the names of its outputs. */
  readonly named?: boolean;
  readonly types?: readonly ValueType[];
  /** Whether only its first row counts. SQLite takes that one, where other engines fail. */
  readonly firstRow?: boolean;
}

const mostInlineNodes = 6;
const mostInlineOutputs = 4;

function isShort(plan: Plan): boolean {
  let nodes = 0;
  walk(plan, () => ++nodes <= mostInlineNodes);
  return plan.kind === 'select' && !plan.joins && plan.from?.kind !== 'query' && nodes <= mostInlineNodes;
}

function indented(writer: Writer): Writer {
  return writer.gap === ' ' ? writer : { ...writer, gap: `${writer.gap}  ` };
}

export function writeSubquery(writer: Writer, plan: Plan, use: Use): string {
  if (writer.gap === ' ' || isShort(plan)) return `(${writeQuery({ ...writer, gap: ' ' }, plan, use)})`;
  const inner = indented(writer);
  return `(${inner.gap}${writeQuery(inner, plan, use)}${writer.gap})`;
}

function writeSource(writer: Writer, source: Source): string {
  const alias = source.alias === undefined ? '' : ` AS ${writeName(writer.dialect, source.alias)}`;
  if (source.kind === 'table') {
    const path = writer.bound.pathOf(source.table);
    const own =
      path.length > 1 || path[0] !== source.table ? ` AS ${writeName(writer.dialect, source.table)}` : '';
    return path.map((part) => writeName(writer.dialect, part)).join('.') + (alias || own);
  }
  return writeSubquery({ ...writer, level: writer.level?.parent }, source.query, { named: true }) + alias;
}

function writeJoin(writer: Writer, { type, source, on }: Join): string {
  const isEquality = (part: Expr): boolean => part.kind === 'compare' && part.op === '=';
  if (
    type === 'full' &&
    writer.dialect.lacks.includes('full-join-condition') &&
    !conjuncts(on).some(isEquality)
  ) {
    lacks(writer, 'FULL JOIN without an equality');
  }
  if (!on) return `${writer.dialect.crossJoin} ${writeSource(writer, source)}`;
  const keyword = type === 'inner' ? 'JOIN' : `${type.toUpperCase()} JOIN`;
  return `${keyword} ${writeSource(writer, source)} ON ${writeCondition(writer, on).text}`;
}

function writeConditions(writer: Writer, condition: Expr): string {
  const parts = conjuncts(condition);
  if (parts.length === 1) return writeCondition(writer, condition).text;
  const inner = indented(writer);
  return parts.map((part) => atLeast(rank.not, writeCondition(inner, part))).join(`${inner.gap}AND `);
}

/** The group keys, and the columns that they decide by holding their table's primary key. */
function fullKeys({ bound }: Writer, select: Select): Expr[] {
  const keys = [...(select.groupBy ?? [])];
  const isKey = (expr: Expr): boolean => keys.some((key) => same(key, expr));
  const { outputs, having, orderBy } = select;
  for (const read of bareColumns({ kind: 'select', outputs, having, orderBy })) {
    const primaryKey = bound.tableOf(read)?.primaryKey ?? [];
    const isDecided = primaryKey.length > 0 && primaryKey.every((name) => isKey(column(read.source, name)));
    if (isDecided && !isKey(read) && bound.typeOf(read) !== 'other') keys.push(read);
  }
  return keys;
}

function groupingOf(writer: Writer, select: Select): Level['grouping'] {
  if (!writer.dialect.strict || !isGrouped(select)) return undefined;
  const extremes = collect(select, 'aggregate').filter(({ fn }) => fn === 'min' || fn === 'max');
  const isSingle = extremes.every((other) => same(other, extremes[0]));
  return { keys: fullKeys(writer, select), extreme: isSingle ? extremes[0] : undefined };
}

/** Where DISTINCT rows cannot be ordered by something else, grouping by the outputs can. */
function withOrderableDistinct(writer: Writer, select: Select): Select {
  const outputs = valuesOf(select).map(({ expr }) => expr);
  const isOrderable = (select.orderBy ?? []).every(({ expr }) => outputs.some((other) => same(other, expr)));
  if (!select.distinct || isOrderable || !writer.dialect.ordersDistinctByOutputs) return select;
  if (isGrouped(select) || collect(select, 'window').length > 0) {
    lacks(writer, 'ORDER BY on a value that SELECT DISTINCT does not output');
    return select;
  }
  return { ...select, distinct: false, groupBy: outputs.filter(({ kind }) => kind !== 'literal') };
}

function writeSelect(outer: Writer, given: Select, use: Use): string[] {
  const select = withOrderableDistinct(
    outer,
    outer.dialect.ranksForMedian ? withRankedMedians(given) : given,
  );
  const values = valuesOf(select);
  const needsName = values.map(
    ({ expr, name }) => use.named === true && (expr.kind !== 'column' || expr.name !== name),
  );
  const sources = sourcesOf(select).map(sourceName);
  const shadowed = new Set(
    [...sources, ...values.filter((_, index) => needsName[index]).map(({ name }) => name)].map(fold),
  );
  const rows = { ...outer, level: { parent: outer.level, sources, shadowed } };
  const grouping = groupingOf(outer, select);
  const groups = { ...outer, level: { ...rows.level, grouping } };

  const isLong = values.length > mostInlineOutputs || needsName.filter(Boolean).length > 2;
  const list = isLong ? indented(groups) : groups;
  const texts = values.map(({ expr }, index) => writeAs(list, expr, use.types?.[index] ?? 'other').text);
  const outputs = values.map(({ name }, index) => {
    const [text = '', alias] = [texts[index], writeName(outer.dialect, name)];
    const isNamedSo = !needsName[index] && (text === alias || text.endsWith(`.${alias}`));
    return use.named && !isNamedSo ? `${text} AS ${alias}` : text;
  });
  const space = isLong ? list.gap : ' ';
  const lines = [`SELECT${select.distinct ? ' DISTINCT' : ''}${space}${outputs.join(`,${space}`)}`];
  if (select.from) lines.push(`FROM ${writeSource(rows, select.from)}`);
  lines.push(...(select.joins ?? []).map((join) => writeJoin(rows, join)));
  if (select.where) lines.push(`WHERE ${writeConditions(rows, select.where)}`);
  const keys = grouping?.keys.flatMap((key) => groupedBy(rows, key)) ?? select.groupBy ?? [];
  if (keys.length > 0) lines.push(`GROUP BY ${keys.map((key) => writeExpr(rows, key).text).join(', ')}`);
  if (select.having) lines.push(`HAVING ${writeConditions(groups, select.having)}`);

  const order = (select.orderBy ?? []).map((ordering) => {
    const { expr } = ordering;
    const shown = values.find((value, index) => needsName[index] && same(value.expr, expr));
    const key = shown ? writeName(outer.dialect, shown.name) : writeExpr(groups, expr).text;
    return writeOrdering(outer, ordering, key, !(expr.kind === 'aggregate' && expr.fn === 'count'));
  });
  return order.length > 0 ? [...lines, `ORDER BY ${order.join(', ')}`] : lines;
}

/** `plan` as a plain select of its own rows. */
function enclosed(writer: Writer, plan: Plan): Select {
  const types = outputTypes(writer, plan);
  const outputs = valuesOf(plan).map(({ name }, index) =>
    output(made(writer, column('part', name), types[index] ?? 'other'), name),
  );
  return { kind: 'select', outputs, from: { kind: 'query', query: plan, alias: 'part' } };
}

function writeSet(writer: Writer, plan: SetOperation, use: Use): string[] {
  const { flatSets, setDistinct } = writer.dialect;
  const types = use.types ?? outputTypes(writer, plan);
  function writeSide(side: Plan, isLeft: boolean): string {
    const sideUse = { named: use.named && isLeft, types };
    const hasClauses = [side.with, side.orderBy, side.limit, side.offset].some(
      (clause) => clause !== undefined,
    );
    const continues = side.kind === 'select' || (isLeft && (flatSets || side.op === plan.op));
    if (continues && !hasClauses) return writeQuery(writer, side, sideUse);
    return flatSets
      ? writeQuery(writer, enclosed(writer, side), sideUse)
      : writeSubquery(writer, side, sideUse);
  }
  const operator = plan.op.toUpperCase() + (plan.op === 'union all' ? '' : setDistinct);
  const lines = [writeSide(plan.left, true), operator, writeSide(plan.right, false)];
  const names = valuesOf(plan).map(({ name }) => name);
  const order = (plan.orderBy ?? []).map((ordering) => {
    const position = names.findIndex(
      (name) => ordering.expr.kind === 'column' && ordering.expr.name === name,
    );
    return writeOrdering(writer, ordering, String(position + 1));
  });
  return order.length > 0 ? [...lines, `ORDER BY ${order.join(', ')}`] : lines;
}

export function writeQuery(writer: Writer, plan: Plan, use: Use): string {
  const lines: string[] = [];
  if (plan.with) {
    const queries = plan.with.map(
      ({ name, query }) =>
        `${writeName(writer.dialect, name)} AS ${writeSubquery(writer, query, { named: true })}`,
    );
    lines.push(
      `WITH ${plan.with.some(({ recursive }) => recursive) ? 'RECURSIVE ' : ''}${queries.join(`,${writer.gap}`)}`,
    );
  }
  lines.push(...(plan.kind === 'select' ? writeSelect(writer, plan, use) : writeSet(writer, plan, use)));
  const isOneRow = plan.kind === 'select' && !plan.groupBy && (isGrouped(plan) || !plan.from);
  const cuts = use.firstRow && writer.dialect.strict && !isOneRow;
  const limit = cuts
    ? Math.min(plan.limit ?? 1, 1)
    : (plan.limit ?? (plan.offset ? writer.dialect.noLimit : undefined));
  const paging = [
    limit === undefined ? [] : `LIMIT ${limit}`,
    plan.offset ? `OFFSET ${plan.offset}` : [],
  ].flat();
  if (paging.length > 0) lines.push(paging.join(' '));
  return lines.join(writer.gap);
}
