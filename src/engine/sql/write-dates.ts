/** Says buckets, and SQLite's date modifiers and formats, with functions that every dialect has. */
import { binary, literal } from './plan/build.ts';
import { type Expr, type TimeUnit, timeUnits, type ValueType } from './plan/schema.ts';
import type { CallExpr } from './write-call.ts';
import { lacks, made, type Writer } from './writer.ts';

function apply(writer: Writer, type: ValueType, fn: string, ...args: Expr[]): Expr {
  return made(writer, { kind: 'call', fn, args }, type);
}

function joined(writer: Writer, pieces: readonly Expr[]): Expr {
  return pieces.reduce((left, right) => made(writer, { kind: 'binary', op: '||', left, right }, 'text'));
}

const bucketFormats: Record<TimeUnit, string> = {
  year: '%Y',
  quarter: '%Y-Q',
  month: '%Y-%m',
  week: '%Y-%m-%d',
  day: '%Y-%m-%d',
  hour: '%Y-%m-%d %H:00',
  minute: '%Y-%m-%d %H:%M',
  second: '%Y-%m-%d %H:%M:%S',
};

type Bucket = Extract<Expr, { kind: 'bucket' }>;

function startOf(writer: Writer, { unit, operand }: Bucket): Expr {
  return apply(writer, 'timestamp', 'date_trunc', literal(unit), operand);
}

/** Periods that the calendar numbers. DuckDB looks those numbers up five times as fast as it truncates a date. */
const numbered: Partial<Record<TimeUnit, { readonly parts: readonly string[]; readonly format: string }>> = {
  year: { parts: ['year'], format: '%04d' },
  quarter: { parts: ['year', 'quarter'], format: '%04d-Q%d' },
  month: { parts: ['year', 'month'], format: '%04d-%02d' },
};

function keysOf(writer: Writer, bucket: Bucket): Expr[] {
  const parts = numbered[bucket.unit]?.parts;
  return parts?.map((part) => apply(writer, 'integer', part, bucket.operand)) ?? [startOf(writer, bucket)];
}

/** Grouping by a period's numbers, or its start, spares formatting each row's date. The SQL is longer, so only large tables get it. */
function groupsByKeys({ bound, dialect }: Writer, { operand }: Bucket): boolean {
  const rows = operand.kind === 'column' ? bound.tableOf(operand)?.rowCount : undefined;
  return rows !== undefined && rows >= (dialect.labelsGroupsFromRows ?? Infinity);
}

/** What stands in GROUP BY for a key. */
export function groupedBy(writer: Writer, key: Expr): Expr[] {
  return key.kind === 'bucket' && groupsByKeys(writer, key) ? keysOf(writer, key) : [key];
}

export function bucketAsText(writer: Writer, bucket: Bucket, isGroupKey: boolean): Expr {
  const { unit, operand } = bucket;
  const isFromKeys = isGroupKey && groupsByKeys(writer, bucket);
  const format = isFromKeys && numbered[unit]?.format;
  if (format) return apply(writer, 'text', 'printf', literal(format), ...keysOf(writer, bucket));
  const moment = isFromKeys || unit === 'week' ? startOf(writer, bucket) : operand;
  const text = apply(writer, 'text', 'strftime', literal(bucketFormats[unit]), moment);
  return unit === 'quarter' ? joined(writer, [text, apply(writer, 'integer', 'quarter', moment)]) : text;
}

function modify(writer: Writer, moment: Expr, modifier: Expr): Expr {
  const text = modifier.kind === 'literal' ? String(modifier.value).trim().toLowerCase() : '';
  const shift = (unit: string, count: Expr, from = moment): Expr =>
    apply(writer, 'timestamp', 'date_add', literal(unit), count, from);

  const start = /^start of (year|month|day)$/.exec(text)?.[1];
  if (start) return apply(writer, 'timestamp', 'date_trunc', literal(start), moment);
  const [, count, name] = /^([-+]?\d+) +([a-z]+?)s?$/.exec(text) ?? [];
  const unit = timeUnits.find((candidate) => candidate === name);
  if (unit) return Number(count) === 0 ? moment : shift(unit, literal(Number(count)));
  const weekday = /^weekday ([0-6])$/.exec(text)?.[1];
  if (weekday) {
    const right = apply(writer, 'integer', 'weekday', moment);
    const ahead = made(writer, binary(literal(Number(weekday) + 7), '-', right), 'integer');
    return shift('day', made(writer, binary(ahead, '%', literal(7)), 'integer'));
  }
  if (text === 'unixepoch') return shift('second', moment, literal('1970-01-01', 'timestamp'));
  lacks(writer, `equivalent of the date modifier ${text ? `'${text}'` : 'computed here'}; it was left out`);
  return moment;
}

/** Codes that some dialects' formats lack, and that a function gives. */
const codeFunctions: Record<string, [string, ValueType]> = {
  '%w': ['weekday', 'integer'],
  '%s': ['unixepoch', 'integer'],
  '%J': ['julianday', 'real'],
};

function formatted(writer: Writer, format: Expr, moment: Expr): Expr {
  const { timeCodes, timeText } = writer.dialect;
  if (format.kind !== 'literal' || typeof format.value !== 'string') {
    lacks(writer, 'equivalent of a computed strftime() format');
    return apply(writer, 'text', 'strftime', format, moment);
  }
  const [fn, type] = (timeCodes[format.value.slice(1)] ? undefined : codeFunctions[format.value]) ?? [];
  if (fn && type)
    return made(writer, { kind: 'cast', operand: apply(writer, type, fn, moment), to: 'text' }, 'text');
  const pattern = format.value.replace(/%(.)|[^%]+/gs, (piece, code?: string) => {
    if (code === undefined) return timeText(piece);
    if (!timeCodes[code]) lacks(writer, `sure equivalent of ${piece} in a date format`);
    return timeCodes[code] ?? piece;
  });
  return apply(writer, 'text', 'strftime', literal(pattern), moment);
}

/** One of SQLite's date functions, with its modifiers worked into the moment and its format translated. */
export function withoutModifiers(writer: Writer, expr: CallExpr): Expr {
  const [format, moment, ...modifiers] = expr.fn === 'strftime' ? expr.args : [undefined, ...expr.args];
  const modified = modifiers.reduce<Expr>((sofar, modifier) => modify(writer, sofar, modifier!), moment!);
  return format ? formatted(writer, format, modified) : { ...expr, args: [modified] };
}
