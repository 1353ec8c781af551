/** Attaches a copy of a DuckDB database, and shows its tables and views beside the others. */
import { limits } from '../../engine/limits.ts';
import type { StoredTable } from '../../engine/ports.ts';
import { selectAll } from '../duckdb/lazy-tables.ts';
import { describeTable, type Reader, type Workspace } from '../duckdb/workspace.ts';
import { bytesOf } from '../engine.ts';
import { FileError, messageOf, type Input } from '../source.ts';
import { quoteName, quoteText } from '../sql-text.ts';

function addRelation(
  workspace: Workspace,
  input: Input,
  relation: string,
  wanted: string,
  isView: boolean,
): StoredTable {
  const { duck } = workspace;
  const columns = workspace.columnsOf(input, relation);
  const rowCount = isView ? undefined : Number(duck.execute(`SELECT count(*) FROM ${relation}`)[0]?.[0]);
  const name = workspace.claimName(input, wanted);
  const values = columns.map(
    (column) => `${column.select(quoteName(column.name))} AS ${quoteName(column.name)}`,
  );
  const select = `SELECT ${values.join(', ')} FROM ${relation}`;
  duck.execute(`CREATE VIEW ${quoteName(name)} AS ${select}`);
  if (rowCount === undefined) {
    workspace.samples.set(name, () => `${select} LIMIT ${limits.sampleRows}`);
  } else if (rowCount > limits.sampleRows) {
    // Deleted rows leave gaps in the row ids.
    const span = Number(duck.execute(`SELECT max(rowid) + 1 FROM ${relation}`)[0]?.[0]);
    let sample: string | undefined;
    workspace.samples.set(name, () => selectAll(columns, (sample ??= workspace.copyRuns(relation, span))));
  }
  return { ...describeTable(name, columns, rowCount), kind: isView ? 'view' : 'table' };
}

function withKeys(
  workspace: Workspace,
  database: string,
  tables: ReadonlyMap<string, StoredTable>,
): StoredTable[] {
  const keys = workspace.duck.execute(
    `SELECT schema_name, table_name, referenced_table, constraint_column_names, referenced_column_names
     FROM duckdb_constraints() WHERE database_name = '${database}' AND constraint_type IN ('PRIMARY KEY', 'FOREIGN KEY')`,
  );
  const names = (list: unknown): string[] => JSON.parse(String(list)) as string[];
  return [...tables].map(([id, table]) => {
    const own = keys.filter(([schema, name]) => `${schema}.${name}` === id);
    return {
      ...table,
      primaryKey: own.filter((key) => key[2] === null).flatMap((key) => names(key[3])),
      foreignKeys: own.flatMap(([schema, , target, from, to]) => {
        const other = tables.get(`${schema}.${target}`);
        return other ? [{ columns: names(from), to: { table: other.name, columns: names(to) } }] : [];
      }),
    };
  });
}

export const read: Reader = async (input, workspace) => {
  const { duck, host } = workspace;
  const database = `asktab_${duck.newName()}`;
  const path = duck.addFile(database, await bytesOf(host, input));
  if (input.log) duck.addFile(`${database}.wal`, await bytesOf(host, input.log));
  try {
    duck.execute(`ATTACH ${quoteText(path)} AS ${database} (READ_ONLY, TYPE DUCKDB)`);
  } catch (error) {
    const cause = messageOf(error);
    if (/encrypt/i.test(cause)) throw new FileError(`${input.name} is encrypted. Export a plain copy.`);
    if (!/version/i.test(cause)) throw error;
    const wayOn = "Export Parquet, or copy it into a database attached with STORAGE_VERSION 'v1.4.0'.";
    throw new FileError(
      `${input.name} is not in the format of DuckDB 0.10 to 1.4, which is read here. ${wayOn}`,
    );
  }

  const tables = new Map<string, StoredTable>();
  const entries = duck.execute(
    `SELECT table_schema, table_name, table_type = 'VIEW' FROM information_schema.tables
     WHERE table_catalog = '${database}' ORDER BY 3, table_schema <> 'main', 1, 2`,
  );
  for (const [schema, name, isView] of entries) {
    const relation = [database, String(schema), String(name)].map(quoteName).join('.');
    const wanted = schema === 'main' ? String(name) : `${schema}_${name}`;
    try {
      tables.set(`${schema}.${name}`, addRelation(workspace, input, relation, wanted, isView === true));
    } catch (error) {
      if (error instanceof FileError || !isView) throw error;
      const cause = messageOf(error).split('\n', 1).join('');
      workspace.note(
        input,
        'unsupported-table',
        `the view "${wanted}" cannot be read here (${cause}), so it is left out.`,
      );
    }
  }
  if (tables.size === 0)
    throw new FileError(`${input.name} has no tables. If it has a .wal file, open both.`);
  return { tables: withKeys(workspace, database, tables) };
};
