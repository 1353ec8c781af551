/** Opens files for one look, and closes them again so that the next test reuses the worker. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import initSqlJs from 'sql.js';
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
