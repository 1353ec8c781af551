/** Opens files for one look, and closes them again so that the next test reuses the worker. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import initSqlJs from 'sql.js';
import { openEngine } from '../../src/databases/duckdb/engine.ts';
import { identify } from '../../src/databases/identify.ts';
import { nodePlatform } from '../../src/databases/node-platform.ts';
import { openPaths } from '../../src/databases/node.ts';
import { quoteName } from '../../src/databases/sql-text.ts';
import { temporaryFolder } from '../support/datasets.ts';

export const seed = Number(process.env.ASKTAB_SEED ?? 20240615);

/** A file of tests/fixtures. */
export function fixture(path) {
  return readFileSync(join(import.meta.dirname, '../fixtures', path));
}

export async function sqliteBytes(script) {
  const database = new (await initSqlJs()).Database();
  database.exec(script);
  const bytes = database.export();
  database.close();
  return bytes;
}

/** `files` are names and contents. A name may start with a folder, which is then what is opened. */
export function open(files, options = {}) {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const paths = new Set(Object.keys(files).map((name) => join(folder, name.split('/')[0])));
  return openPaths([...paths], options);
}

export async function rowsOf(database, sql, options?) {
  return (await database.query({ sql, params: [] }, options)).rows;
}

/** The first table, with every table under `tables`. `said` is the findings as text. */
export async function readAll(files, options?) {
  const database = await open(files, options);
  try {
    const described = await database.describe();
    const tables = {};
    for (const table of described.tables) {
      tables[table.name] = {
        ...table,
        names: table.columns.map(({ name }) => name),
        types: table.columns.map(({ type }) => type),
        rows: await rowsOf(database, `SELECT * FROM ${quoteName(table.name)}`),
      };
    }
    const said = described.findings.map(({ kind, message }) => `[${kind}] ${message}`).join('\n');
    return { ...tables[described.tables[0].name], tables, said };
  } finally {
    await database.close();
  }
}

export function readOne(name, content, settings = {}) {
  return readAll({ [name]: content }, { settings: { [name]: settings } });
}

/** The first table of one file, read in this thread, which is quicker for many small files. `doubts` is their messages. */
export async function readHere(name, content, settings = {}) {
  const inputs = await identify([{ name, content: new Blob([content]), settings }], nodePlatform.toBlob);
  const engine = await openEngine(inputs, { ...nodePlatform, readViews: true, report() {} });
  try {
    const tables = [];
    for (const table of engine.opened.tables) {
      const statement = { sql: `SELECT * FROM ${quoteName(table.name)}`, params: [] };
      const { columns, rows } = await engine.run({ statement, rowCap: Infinity, sample: false });
      tables.push({ name: table.name, names: columns, types: table.columns.map(({ type }) => type), rows });
    }
    const [{ findings }] = engine.opened.reports;
    const doubts = findings.filter((finding) => finding.doubts).map(({ message }) => message);
    return { ...tables[0], tables, findings, doubts };
  } finally {
    engine.close();
  }
}
