/** The shapes other than a list of records in which tools, pandas above all, write one table as JSON. */
import { isTyped } from '../grid/column-tally.ts';
import { distinctNames } from '../names.ts';
import type { ReadSettings } from '../settings.ts';
import { isObject, type JsonObject } from './json-text.ts';

export interface Frame {
  readonly records: unknown[];
  /** Set where the outer keys may as well be the other. */
  readonly guessed?: 'columns' | 'rows';
}

/** A data frame's `index` is a column too, unless it only counts the rows. */
function splitRecords(columns: readonly unknown[], data: readonly unknown[][], index: unknown): unknown[] {
  const labels = columns.map((column) => String((isObject(column) ? column.name : column) ?? ''));
  const isNamed =
    Array.isArray(index) && index.length === data.length && index.some((label, at) => label !== at);
  const rows: readonly unknown[][] = isNamed ? data.map((row, at) => [index[at], ...row]) : data;
  if (isNamed) labels.unshift('index');
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), labels.length);
  const names = distinctNames(Array.from({ length: width }, (_, at) => labels[at] ?? ''));
  return rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]])));
}

function byColumn(entries: readonly [string, JsonObject][]): unknown[] {
  const keys = [...new Set(entries.flatMap(([, column]) => Object.keys(column)))];
  const index = keys.map((key, at) => (key === String(at) ? at : key));
  const data = keys.map((key) =>
    entries.map(([, column]) => (Object.hasOwn(column, key) ? column[key] : null)),
  );
  return splitRecords(
    entries.map(([name]) => name),
    data,
    index,
  );
}

function byRow(entries: readonly [string, JsonObject][]): unknown[] {
  if (entries.every(([key], at) => key === String(at))) return entries.map(([, record]) => record);
  const name = Object.hasOwn(entries[0]![1], 'key') ? '_key' : 'key';
  return entries.map(([key, record]) => ({ [name]: key, ...record }));
}

/** A column holds one type, and a record several. Failing that, rows are keyed by numbers or dates, and columns by names. */
function outerKeysOf(entries: readonly [string, JsonObject][]): { are: 'columns' | 'rows'; isSure: boolean } {
  const isMixed = (values: readonly unknown[]): boolean =>
    new Set(
      values.flatMap((value) => (value === null || value === undefined ? [] : typeof value === 'string')),
    ).size > 1;
  const some = entries.slice(0, 100);
  const inner = Object.keys(some[0]![1]).slice(0, 100);
  const outerMixed =
    some.filter(([, object]) => isMixed(inner.map((key) => object[key]))).length / some.length;
  const innerMixed =
    inner.filter((key) => isMixed(some.map(([, object]) => object[key]))).length / inner.length;
  if (Math.abs(outerMixed - innerMixed) > 0.5)
    return { are: innerMixed > outerMixed ? 'columns' : 'rows', isSure: true };
  const [outerTyped, innerTyped] = [some.every(([key]) => isTyped(key)), inner.every(isTyped)];
  if (outerTyped !== innerTyped) return { are: innerTyped ? 'columns' : 'rows', isSure: true };
  const isNested = some.some(([, object]) =>
    Object.values(object).some((value) => isObject(value) || Array.isArray(value)),
  );
  const isSure = isNested || Math.max(some.length, inner.length) > 10 * Math.min(some.length, inner.length);
  return { are: !isNested && inner.length > some.length ? 'columns' : 'rows', isSure };
}

export function asFrame(object: JsonObject, { outerKeys }: ReadSettings): Frame | undefined {
  const entries = Object.entries(object);
  const { columns, schema, data = object.rows } = object;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray))
    return { records: splitRecords(columns, data, object.index) };
  if (isObject(schema) && Array.isArray(schema.fields) && Array.isArray(data)) return { records: data };
  const [, first] = entries[0] ?? [];
  const isColumn = (list: unknown): list is unknown[] =>
    Array.isArray(list) && list.length === (first as unknown[]).length && !list.some(isObject);
  if (Array.isArray(first) && entries.every(([, list]) => isColumn(list)))
    return {
      records: first.map((_, row) =>
        Object.fromEntries(entries.map(([key, list]) => [key, (list as unknown[])[row]])),
      ),
    };

  const isLikeFirst = (value: unknown): boolean =>
    isObject(value) && Object.keys(value).some((key) => Object.hasOwn(first as JsonObject, key));
  if (!isObject(first) || !entries.every(([, value]) => isLikeFirst(value))) return undefined;
  const objects = entries as [string, JsonObject][];
  if (entries.length === 1) {
    const inner = Object.entries(first);
    if (inner.every(([key, value]) => isTyped(key) && !isObject(value)))
      return { records: byColumn(objects) };
    return inner.length > 1 && inner.every(([, value]) => isObject(value))
      ? asFrame(first, { outerKeys })
      : undefined;
  }
  const { are, isSure } = outerKeys ? { are: outerKeys, isSure: true } : outerKeysOf(objects);
  return {
    records: are === 'columns' ? byColumn(objects) : byRow(objects),
    guessed: isSure ? undefined : are,
  };
}
