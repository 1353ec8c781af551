/** Shows a SQLite database's tables in DuckDB, so that one question can span it and other files. */
import type { SqlValue } from 'sql.js';
import type { ValueType } from '../../engine/sql/plan/schema.ts';
import { limits } from '../../engine/limits.ts';
import type { StoredTable } from '../../engine/ports.ts';
import { blobCell } from '../cells.ts';
import type { Duck } from '../duckdb/connection.ts';
import type { LazyColumn } from '../duckdb/lazy-tables.ts';
import { plainColumn, type Reader, type Workspace } from '../duckdb/workspace.ts';
import { listNames } from '../names.ts';
import { messageOf, type Input } from '../source.ts';
import { quoteName } from '../sql-text.ts';
import { currentRow, select, type Connection } from '../sqlite/connection.ts';
import { openSqlite, viewsStep } from '../sqlite/describe.ts';
import { sampleSelect } from '../sqlite/sample.ts';

const cellsInBatch = 200_000;
const viewsLimitMs = 20_000;

const isNumber = "typeof($) IN ('integer', 'real')";
const isDay = "substr($, 1, 10) = date(substr($, 1, 10), '+0 days')";

/** DuckDB's columns hold one type. A column takes the first of these that all its values fit, or else is text. */
const fits: Partial<Record<ValueType, readonly (readonly [type: string, test: string])[]>> = {
  integer: [
    ['BIGINT', "typeof($) = 'integer'"],
    ['DOUBLE', isNumber],
  ],
  real: [['DOUBLE', isNumber]],
  boolean: [
    ['BOOLEAN', '$ IN (0, 1)'],
    ['DOUBLE', isNumber],
  ],
  date: [['DATE', `length($) = 10 AND ${isDay}`]],
  timestamp: [['TIMESTAMP', `${isDay} AND datetime($) IS NOT NULL AND substr($, 11) NOT GLOB '*[+-]*'`]],
  time: [['TIME', "$ GLOB '??:??*' AND time($) IS NOT NULL"]],
  blob: [['BLOB', "typeof($) = 'blob'"]],
};

function chooseColumns(
  connection: Connection,
  table: StoredTable,
): { columns: LazyColumn[]; rowCount: number } {
  const options = table.columns.flatMap((column) =>
    (fits[column.type] ?? []).map(([type, test]) => {
      const value = quoteName(column.name);
      const misfit = `max(${value} <> '' AND (${test.replaceAll('$', () => value)}) IS NOT 1)`;
      return { column, type, misfit };
    }),
  );
  const measures = ['count(*)', ...options.map(({ misfit }) => misfit)];
  const [rowCount, ...misfits] = select(
    connection,
    `SELECT ${measures.join(', ')} FROM ${quoteName(table.name)}`,
  )[0]!;
  const fitting = options.filter((_, index) => misfits[index] !== 1);
  const columns = table.columns.map((column) =>
    plainColumn(column.name, fitting.find((option) => option.column === column)?.type ?? 'VARCHAR'),
  );
  return { columns, rowCount: Number(rowCount) };
}

function toText(value: SqlValue | bigint, type: string): string | null {
  if (value === null || (value === '' && type !== 'VARCHAR')) return null;
  if (!(value instanceof Uint8Array)) return String(value);
  return type === 'BLOB' ? blobCell(value).slice(2).replace(/../g, '\\x$&') : blobCell(value);
}

/** Yields the count of rows so far after each batch. */
function* copyRows(
  from: Connection,
  sql: string,
  duck: Duck,
  target: string,
  columns: readonly LazyColumn[],
): Generator<number> {
  duck.createTable(
    columns.map(({ type }) => type),
    target,
  );
  const prepared = from.prepare(sql);
  try {
    for (let rows = 0, more = prepared.step(); more;) {
      const batch = columns.map((): (string | null)[] => []);
      for (
        let cells = 0;
        more && cells < cellsInBatch;
        cells += columns.length, rows++, more = prepared.step()
      ) {
        currentRow(prepared).forEach((value, index) =>
          batch[index]!.push(toText(value, columns[index]!.type)),
        );
      }
      duck.insertText(target, batch);
      yield rows;
    }
  } finally {
    prepared.free();
  }
}

function addTable(
  workspace: Workspace,
  input: Input,
  connection: Connection,
  table: StoredTable,
): StoredTable {
  const { duck } = workspace;
  const { columns, rowCount } = chooseColumns(connection, table);
  const everything = `SELECT * FROM ${quoteName(table.name)}`;
  const sample = duck.newName();
  const some = rowCount > limits.sampleRows ? sampleSelect(connection, table.name) : everything;
  Array.from(copyRows(connection, some, duck, sample, columns));

  const mixed = columns.filter(
    ({ type }, index) => type === 'VARCHAR' && table.columns[index]!.type !== 'text',
  );
  if (mixed.length > 0) {
    const names = listNames(mixed.map(({ name }) => name));
    workspace.note(
      input,
      'mixed-types',
      `in "${table.name}", ${names} holds values of several types, so it is read as text.`,
    );
  }
  async function* load(target: string): AsyncGenerator<number> {
    for (const rows of copyRows(connection, everything, duck, target, columns)) {
      // Lets a cancel arrive.
      await new Promise((resolve) => setTimeout(resolve));
      yield rows / rowCount;
    }
  }
  const name = workspace.claimName(input, table.name);
  const added = workspace.addLazy({ name, rowCount, columns, sample, byColumn: false, load });
  const kept = added.columns.map((column, index) => ({ ...table.columns[index]!, type: column.type }));
  return { ...table, name, rowCount, columns: kept };
}

export const read: Reader = async (input, workspace) => {
  const { host } = workspace;
  const { connection, tables, findings } = await openSqlite(input, host);
  workspace.onClose(() => connection.close());
  const added = new Map<string, StoredTable>();
  const firstView = tables.find(({ kind }) => kind === 'view');
  for (const [index, table] of tables.entries()) {
    if (table.kind === 'table') host.report({ label: `Reading ${input.name}`, share: index / tables.length });
    else if (table === firstView && host.readViews) host.report(viewsStep(input.name, viewsLimitMs));
    try {
      if (table.kind === 'view' && !host.readViews) throw new Error('the views take too long to run');
      added.set(table.name, addTable(workspace, input, connection, table));
    } catch (error) {
      if (table.kind === 'table') throw error;
      const message = `the view "${table.name}" cannot be read beside other files (${messageOf(error)}), so it is left out.`;
      workspace.note(input, 'unsupported-table', message);
    }
  }
  host.report({ label: `Reading ${input.name}` });
  const renamed = findings.map(({ doubts, ...finding }) => ({
    ...finding,
    ...(doubts && { doubts: doubts.map(({ table }) => ({ table: added.get(table)?.name ?? table })) }),
  }));
  workspace.findingsOf(input).unshift(...renamed);
  return {
    tables: [...added.values()].map((table) => ({
      ...table,
      foreignKeys: table.foreignKeys.flatMap(({ columns, to }) => {
        const target = added.get(to.table);
        return target ? [{ columns, to: { ...to, table: target.name } }] : [];
      }),
    })),
  };
};
