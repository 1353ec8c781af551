/**
 * BigQuery has two types for a plan's timestamp, DATETIME and the zoned TIMESTAMP, and neither compares with the other.
 * What the compiler computes is a DATETIME. A stored column may be either.
 */
import { functionNamed } from './plan/functions.ts';
import type { Expr } from './plan/schema.ts';
import { atom, type Sql } from './fragment.ts';
import { isMidnight, knownMoment, parseMoment } from './moments.ts';
import { typeOf, type Writer } from './writer.ts';

/** Of a timestamp. Nothing where no source says, or where it is handed on by a subquery or a function. */
export function isZoned({ bound }: Writer, expr: Expr): boolean | undefined {
  switch (expr.kind) {
    case 'column':
      return bound.tableOf(expr)?.columns.find(({ name }) => name === expr.name)?.zoned;
    case 'call':
      return functionNamed(expr.fn)?.takes.includes('moment') ? false : undefined;
    case 'literal':
    case 'relativeTime':
    case 'cast':
      return false;
    default:
      return undefined;
  }
}

function momentOf({ now }: Writer, expr: Expr): string | undefined {
  const text = expr.kind === 'literal' && typeof expr.value === 'string' ? expr.value : '';
  return knownMoment(expr, now) ?? parseMoment(text);
}

/**
 * Compares timestamps as they are stored, with each constant in their type: a cast on a column would keep BigQuery from
 * pruning its partitions. Nothing where their types may differ.
 */
export function writeAsStored(
  writer: Writer,
  exprs: readonly Expr[],
  write: (expr: Expr) => Sql,
): Sql[] | undefined {
  const { zonedTimestamp, typeNames } = writer.dialect;
  const values = exprs.filter((expr) => !momentOf(writer, expr));
  if (!zonedTimestamp || values.some((expr) => typeOf(writer, expr) !== 'timestamp')) return undefined;
  const zones = new Set(values.map((expr) => isZoned(writer, expr)));
  const [zoned] = zones;
  if (zones.size !== 1 || (zoned === undefined && values.length > 1)) return undefined;
  return exprs.map((expr) => {
    const moment = momentOf(writer, expr);
    if (!moment) return write(expr);
    // Bare text takes the type of what it is compared with, and a bare day fits a DATE as well.
    if (zoned === undefined) return atom(`'${isMidnight(moment) ? moment.slice(0, 10) : moment}'`);
    return atom(`${zoned ? zonedTimestamp : typeNames.timestamp} '${moment}'`);
  });
}
