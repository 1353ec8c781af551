/**
 * How often narrowing keeps every table that the gold SQL reads, and how long linking and narrowing take.
 * It reads schemas alone, so no stored value helps.
 * Usage: tsx bench/link/narrow.ts QUESTIONS.json TABLES.json [EVERY_NTH]
 */
import { readFileSync } from 'node:fs';
import type { Catalog, JoinEdge, KeyEnd, Table } from '../../src/engine/catalog/catalog.ts';
import { createContext } from '../../src/engine/context.ts';
import type { Dataset } from '../../src/engine/dataset.ts';
import { link } from '../../src/engine/link/link.ts';
import { narrow } from '../../src/engine/link/narrow.ts';

interface Schema {
  readonly db_id: string;
  readonly table_names_original: string[];
  readonly column_names_original: [table: number, name: string][];
  readonly column_types: string[];
  readonly primary_keys: number[];
  readonly foreign_keys: [from: number, to: number][];
}

function catalogOf(schema: Schema): Catalog {
  const columns = schema.column_names_original.map(([table, name], id) => ({ table, name, id }));
  const tables = schema.table_names_original.map((name, index): Table => {
    const own = columns.filter(({ table }) => table === index);
    return {
      name,
      kind: 'table',
      rowCount: 0,
      primaryKey: own.filter(({ id }) => schema.primary_keys.includes(id)).map((column) => column.name),
      columns: own.map(({ name, id }) => {
        const type = schema.column_types[id] === 'number' ? 'integer' : 'text';
        return { name, type, declaredType: type, nullable: true };
      }),
    };
  });
  const end = (id: number): KeyEnd => ({
    table: tables[columns[id]!.table]!.name,
    columns: [columns[id]!.name],
  });
  const joins = schema.foreign_keys.map(([from, to]): JoinEdge => ({
    from: end(from),
    to: end(to),
    origin: 'foreign-key',
    cardinality: 'many-to-one',
  }));
  return { tables, joins, definitions: [] };
}

/** Takes whole schemas in turn, but for those that repeat a table's name, up to `size` tables. */
function merged(schemas: readonly Schema[], size: number): Map<string, Catalog> {
  const parts = new Map<string, Catalog>();
  const names = new Set<string>();
  for (const schema of schemas) {
    const own = schema.table_names_original.map((name) => name.toLowerCase());
    if (names.size >= size || own.some((name) => names.has(name))) continue;
    for (const name of own) names.add(name);
    parts.set(schema.db_id, catalogOf(schema));
  }
  const all = [...parts.values()];
  const whole = {
    tables: all.flatMap(({ tables }) => tables),
    joins: all.flatMap(({ joins }) => joins),
    definitions: [],
  };
  return new Map([...parts.keys()].map((id) => [id, whole]));
}

/** Pads a catalog with renamed copies of its tables. */
function padded(catalog: Catalog, size: number): Catalog {
  const copies = Array.from({ length: size - catalog.tables.length }, (_, at) => {
    const table = catalog.tables[at % catalog.tables.length]!;
    return { ...table, name: `${table.name}_archive_${at}` };
  });
  return { ...catalog, tables: [...catalog.tables, ...copies] };
}

const [questionFile = '', schemaFile = '', nth = '1'] = process.argv.slice(2);
const questions = (
  JSON.parse(readFileSync(questionFile, 'utf8')) as { db_id: string; question: string; query: string }[]
).filter((_, at) => at % Number(nth) === 0);
const schemas = (JSON.parse(readFileSync(schemaFile, 'utf8')) as Schema[]).filter(({ db_id: id }) =>
  questions.some((question) => question.db_id === id),
);

async function measure(catalogs: ReadonlyMap<string, Catalog>, maxColumns: number): Promise<object> {
  const database = {};
  const times: number[] = [];
  let kept = 0;
  for (const { db_id: id, question, query } of questions) {
    const catalog = catalogs.get(id);
    if (!catalog) continue;
    const started = process.cpuUsage();
    // Its tables have no rows, so the linker runs no query.
    const links = await link(question, createContext({ catalog, database } as Dataset));
    const names = narrow(catalog, links, { maxColumns }).tables.map(({ name }) => name.toLowerCase());
    const { user, system } = process.cpuUsage(started);
    times.push((user + system) / 1000);
    const needed = [...query.toLowerCase().matchAll(/(?:from|join)\s+(\w+)/g)];
    if (needed.every(([, name = '']) => names.includes(name))) kept++;
  }
  const medianCpuMs = times.sort((a, b) => a - b)[times.length >> 1]?.toFixed(1);
  return {
    maxColumns,
    questions: times.length,
    keptAll: `${((100 * kept) / times.length).toFixed(1)}%`,
    medianCpuMs,
  };
}

const wide = merged(schemas, 500);
const widest = padded([...wide.values()][0]!, 500);
console.table({
  'its own schema': await measure(new Map(schemas.map((schema) => [schema.db_id, catalogOf(schema)])), 30),
  'about 80 tables': await measure(merged(schemas, 80), 80),
  '500 tables': await measure(new Map([...wide.keys()].map((id) => [id, widest])), 80),
});
