/** Reads JSON and JSON Lines. Each list of records is a table, and nested objects become columns such as `address.city`. */
import { isLosslessNumber, isSafeNumber, LosslessNumber, parse, stringify } from 'lossless-json';
import type { Reader } from '../duckdb/workspace.ts';
import { bytesOf } from '../engine.ts';
import { gridOf, type GridCell } from '../grid/grid.ts';
import { loadGrid, type GridSource } from '../grid/load.ts';
import { distinctNames, listNames } from '../names.ts';
import { checkColumnCount, FileError, messageOf, stemOf, type Input } from '../source.ts';
import { readText } from './text.ts';

type JsonObject = Readonly<Record<string, unknown>>;

const deepestColumns = 4;

function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !isLosslessNumber(value);
}

const textOrNonNumber = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity/g;

/** Python writes NaN for a missing number, and Infinity, though JSON has neither. */
function asJson(token: string): string {
  if (token.startsWith('"')) return token;
  return token === 'NaN' ? 'null' : `"${token}"`;
}

/** The built-in parser is several times faster, and exact unless a number has 16 digits or more. */
function parseExactly(written: string): unknown {
  const text = /NaN|Infinity/.test(written) ? written.replace(textOrNonNumber, asJson) : written;
  if (!/[\d.]{16}/.test(text)) return JSON.parse(text);
  return parse(text, null, {
    parseNumber: (digits) =>
      isSafeNumber(digits) && !/^-?\d{16,}$/.test(digits) ? Number(digits) : new LosslessNumber(digits),
    onDuplicateKey: ({ newValue }) => newValue,
  });
}

function parseFile(text: string, file: string): unknown {
  if (text.trim() === '') throw new FileError(`${file} is empty. Check that it was saved in full.`);
  const lines = text.split(/\r\n?|\n/);
  const filled = lines.filter((line) => line.trim() !== '');
  const isLines = filled.length > 1 && /^\s*(\{.*\}|\[.*\])\s*$/s.test(filled[0]!);
  const parseAt = (part: string, place: string): unknown => {
    try {
      return parseExactly(part);
    } catch (error) {
      const cause = messageOf(error).replace(/\s+/g, ' ');
      throw new FileError(`${file} is not valid JSON${place} (${cause}). Correct it, or export it again.`);
    }
  };
  if (!isLines)
    return /\.(jsonl|ndjson)$/i.test(file) && text.trimStart().startsWith('{')
      ? [parseAt(text, '')]
      : parseAt(text, '');
  return lines.flatMap((line, index) => (line.trim() === '' ? [] : [parseAt(line, ` in line ${index + 1}`)]));
}

function toCell(value: unknown): GridCell {
  if (value === null || value === undefined) return null;
  if (typeof value === 'string' || typeof value === 'number') return value;
  return typeof value === 'boolean' || isLosslessNumber(value) ? String(value) : stringify(value)!;
}

function recordsGrid(records: readonly unknown[], file: string): Pick<GridSource, 'grid' | 'keys'> {
  const places = new Map<string, number>();
  const labels: string[] = [];
  const parents = new Set<string>();
  const rows = records.map((record) => {
    const row: GridCell[] = [];
    const add = (object: JsonObject, path: string, depth: number): void => {
      for (const [key, value] of Object.entries(object)) {
        // The separator cannot be in a label, so that a key "a.b" and a nested one stay apart.
        const id = path + key;
        if (isObject(value) && depth < deepestColumns) {
          parents.add(id);
          add(value, `${id}\0`, depth + 1);
          continue;
        }
        if (!places.has(id)) {
          places.set(id, labels.push(id.replaceAll('\0', '.')) - 1);
          checkColumnCount(file, labels.length);
        }
        row[places.get(id)!] = toCell(value);
      }
    };
    add(isObject(record) ? record : { value: record }, '', 1);
    return row;
  });
  // An object that is null in some records is not a column of its own.
  for (const [id, place] of places) {
    if (parents.has(id) && rows.every((row) => (row[place] ?? null) === null)) labels[place] = '';
  }
  return { grid: gridOf(rows), keys: labels };
}

function listGrid(list: readonly unknown[], file: string): Pick<GridSource, 'grid' | 'keys'> {
  if (!list.every(Array.isArray)) return recordsGrid(list, file);
  return { grid: gridOf(list.map((row) => row.map(toCell))) };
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

/** The other shapes in which tools write one table: by column, with its columns apart, or with its records keyed. */
function asRecords(object: JsonObject): unknown[] | undefined {
  const entries = Object.entries(object);
  const { columns, data = object.rows } = object;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray))
    return splitRecords(columns, data, object.index);
  const lists = entries.map(([, value]) =>
    isObject(value) && Object.keys(value).every((key, at) => key === String(at))
      ? Object.values(value)
      : value,
  );
  const [first] = lists;
  if (
    Array.isArray(first) &&
    lists.every((list) => Array.isArray(list) && list.length === first.length && !list.some(isObject))
  ) {
    return first.map((_, row) =>
      Object.fromEntries(entries.map(([key], at) => [key, (lists[at] as unknown[])[row]])),
    );
  }
  const [, model] = entries[0] ?? [];
  const isLikeModel = (value: unknown): boolean =>
    isObject(value) && Object.keys(value).some((key) => Object.hasOwn(model as JsonObject, key));
  if (entries.length < 2 || !isObject(model) || !entries.every(([, value]) => isLikeModel(value)))
    return undefined;
  return entries.map(([key, value]) => ({
    [Object.hasOwn(model, 'key') ? '_key' : 'key']: key,
    ...(value as JsonObject),
  }));
}

/** The lists of records inside an object, by path, and the paths of whatever else it holds. */
function findLists(
  object: JsonObject,
  path = '',
  found = { lists: new Map<string, unknown[]>(), others: [] as string[] },
): typeof found {
  for (const [key, value] of Object.entries(object)) {
    if (Array.isArray(value) && value.some((item) => isObject(item) || Array.isArray(item)))
      found.lists.set(path + key, value);
    else if (isObject(value) && path.split('.').length < deepestColumns)
      findLists(value, `${path}${key}.`, found);
    else found.others.push(path + key);
  }
  return found;
}

function tablesIn(
  value: unknown,
  input: Input,
): { lists: Map<string, unknown[]>; others: readonly string[] } {
  const records = Array.isArray(value) ? value : isObject(value) ? asRecords(value) : undefined;
  if (!isObject(value) && !records?.length)
    throw new FileError(`${input.name} holds no records. Check what was exported.`);
  const found = records ? undefined : findLists(value as JsonObject);
  return found?.lists.size ? found : { lists: new Map([['', records ?? [value]]]), others: [] };
}

export const read: Reader = async (input, workspace) => {
  const { text, encoding } = readText(
    await bytesOf(workspace.host, input),
    input,
    workspace.findingsOf(input),
  );
  const { lists, others } = tablesIn(parseFile(text, input.name), input);
  if (others.length > 0)
    workspace.note(input, 'read-as', `${listNames(others)} is outside its records, and is left out.`);
  const tables = [...lists].map(([path, list]) => {
    const sheet = lists.size > 1 ? path : undefined;
    const name = sheet?.replaceAll('.', '_') || stemOf(input.name);
    return loadGrid(workspace, { input, name, sheet, likelyDecimal: '.', ...listGrid(list, input.name) });
  });
  return { tables, used: { encoding } };
};
