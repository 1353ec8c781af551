/**
 * Reads JSON and JSON Lines. Each list of records is a table, and so are the lists of records inside them. Nested
 * objects become columns such as `address.city`.
 */
import { isLosslessNumber, stringify } from 'lossless-json';
import type { ImportedTable, Reader, Workspace } from '../duckdb/workspace.ts';
import { bytesOf } from '../engine.ts';
import { gridOf, type GridCell } from '../grid/grid.ts';
import { loadGrid, type Named } from '../grid/load.ts';
import { distinctNames, listNames } from '../names.ts';
import { checkColumnCount, FileError, stemOf, type Input } from '../source.ts';
import { asFrame, type Frame } from './json-frames.ts';
import { isObject, parseJson, type JsonObject } from './json-text.ts';
import { readText } from './text.ts';

interface Records {
  readonly keys: string[];
  readonly rows: GridCell[][];
  /** By the key that holds them: the records in the records, each with the row that it belongs to. */
  readonly inner: Map<string, [record: unknown, row: number][]>;
}

const deepestColumns = 4;

function toCell(value: unknown): GridCell {
  if (value === null || value === undefined) return null;
  if (typeof value === 'string' || typeof value === 'number') return value;
  return typeof value === 'boolean' || isLosslessNumber(value) ? String(value) : stringify(value)!;
}

function flatten(records: readonly unknown[], file: string): Records {
  const places = new Map<string, number>();
  const keys: string[] = [];
  const parents = new Set<string>();
  const inner: Records['inner'] = new Map();
  const rows = records.map((record, index) => {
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
          places.set(id, keys.push(id.replaceAll('\0', '.')) - 1);
          checkColumnCount(file, keys.length);
        }
        const place = places.get(id)!;
        row[place] = toCell(value);
        if (!Array.isArray(value) || !value.some(isObject)) continue;
        const list = inner.get(keys[place]!) ?? inner.set(keys[place]!, []).get(keys[place]!)!;
        for (const item of value) list.push([item, index]);
      }
    };
    add(isObject(record) ? record : { value: record }, '', 1);
    return row;
  });
  // An object that is null in some records is not a column of its own.
  for (const [id, place] of places) {
    if (parents.has(id) && rows.every((row) => (row[place] ?? null) === null)) keys[place] = '';
  }
  return { keys, rows, inner };
}

/** The place of the column that tells the records apart. They are numbered if they have none. */
function keyOf({ keys, rows }: Records): number {
  const isUnique = (at: number): boolean =>
    new Set(rows.flatMap((row) => row[at] ?? [])).size === rows.length;
  const found = keys.findIndex((key, at) => /^_?id$|^[^.]*(_id|Id)$/.test(key) && at < 2 && isUnique(at));
  if (found >= 0) return found;
  const place = keys.push(distinctNames([...keys, 'record_id']).at(-1)!) - 1;
  rows.forEach((row, index) => (row[place] = index + 1));
  return place;
}

function loadRecords(workspace: Workspace, named: Named, records: Records, depth = 1): ImportedTable[] {
  const { input } = named;
  const { keys, rows } = records;
  const inner = depth < deepestColumns ? records.inner : new Map<never, never>();
  const place = inner.size > 0 ? keyOf(records) : 0;
  const [table] = loadGrid(workspace, { ...named, likelyDecimal: '.', grid: gridOf(rows), keys }) as [
    ImportedTable,
  ];
  const to = { table: table.name, columns: [distinctNames(keys)[place]!] };
  const children = [...inner].flatMap(([key, items]) => {
    const child = flatten(
      items.map(([item]) => item),
      input.name,
    );
    const wanted = /^_?id$/.test(keys[place]!) ? `${table.name}_id` : keys[place]!;
    const column = distinctNames([...child.keys, wanted]).at(-1)!;
    const at = child.keys.push(column) - 1;
    child.rows.forEach((row, index) => (row[at] = rows[items[index]![1]]![place]!));
    const own = { input, name: key.replaceAll('.', '_'), sheet: `${named.sheet ?? ''}/${key}` };
    const [first, ...deeper] = loadRecords(workspace, own, child, depth + 1);
    workspace.note(input, 'read-as', `the lists in "${key}" are also a table, "${first!.name}".`);
    return [{ ...first!, foreignKeys: [{ columns: [column], to }] }, ...deeper];
  });
  return [children.length > 0 ? { ...table, primaryKey: to.columns } : table, ...children];
}

function loadList(workspace: Workspace, named: Named, list: readonly unknown[]): ImportedTable[] {
  if (!list.every(Array.isArray)) return loadRecords(workspace, named, flatten(list, named.input.name));
  return loadGrid(workspace, {
    ...named,
    likelyDecimal: '.',
    grid: gridOf(list.map((row) => row.map(toCell))),
  });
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
): { lists: Map<string, unknown[]>; others: readonly string[]; guessed?: Frame['guessed'] } {
  // Some services answer with a pair: facts about the page, and its records.
  const [about, list, more] = Array.isArray(value) ? value : [];
  if (isObject(about) && Array.isArray(list) && list.some(isObject) && more === undefined)
    return { lists: new Map([['', list]]), others: Object.keys(about) };
  const frame = isObject(value) ? asFrame(value, input.settings) : undefined;
  const records = Array.isArray(value) ? value : frame?.records;
  if (!isObject(value) && !records?.length)
    throw new FileError(`${input.name} holds no records. Check what was exported.`);
  const found = records ? undefined : findLists(value as JsonObject);
  if (found?.lists.size) return found;
  return { lists: new Map([['', records ?? [value]]]), others: [], guessed: frame?.guessed };
}

export const read: Reader = async (input, workspace) => {
  const { text, encoding } = readText(
    await bytesOf(workspace.host, input),
    input,
    workspace.findingsOf(input),
  );
  const { lists, others, guessed } = tablesIn(parseJson(text, input.name), input);
  if (others.length > 0)
    workspace.note(input, 'read-as', `${listNames(others)} is outside its records, and is left out.`);
  const tables = [...lists].flatMap(([path, list]) => {
    const sheet = lists.size > 1 ? path : undefined;
    return loadList(
      workspace,
      { input, name: sheet?.replaceAll('.', '_') || stemOf(input.name), sheet },
      list,
    );
  });
  if (guessed) {
    const choice = (keys: string) => ({
      label: `They name ${keys}`,
      files: [input.name],
      read: `outerKeys=${keys}`,
    });
    workspace.note(
      input,
      'ambiguous-layout',
      `its outer keys may name columns or rows, and are read as ${guessed}.`,
      {
        doubts: [{ table: tables[0]!.name }],
        choices: [choice('columns'), choice('rows')],
      },
    );
  }
  return { tables, used: { encoding } };
};
