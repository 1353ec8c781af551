/** A dataset of schema sources alone: tables with no rows, on which plans compile and nothing runs. */
import type { Column, Table } from '../engine/catalog/catalog.ts';
import { createDataset, type Dataset } from '../engine/dataset.ts';
import { dialectNames, type DialectName } from '../engine/sql/plan/functions/entry.ts';
import { fold, freshName } from '../engine/sql/plan/names.ts';
import { QueryError, type Database } from '../engine/ports.ts';
import { declaredType, guessedType } from './column-type.ts';
import { pathOf, type Schema, type SourceColumn, type SourceTable } from './schema.ts';

export function dialectOf({ engine = '' }: Schema): DialectName | undefined {
  return dialectNames.find((name) =>
    engine.toLowerCase().replace('cockroachdb', 'postgres').startsWith(name),
  );
}

/** The two words mean other things to other databases. */
function zoneOf(
  { type = '', isTypeAssumed }: SourceColumn,
  { engine = 'bigquery' }: Schema,
): Pick<Column, 'zoned'> {
  const isSaid = engine === 'bigquery' && !isTypeAssumed && /^(timestamp|datetime)$/i.test(type);
  return isSaid ? { zoned: /^timestamp/i.test(type) } : {};
}

function columnOf(column: SourceColumn, { primaryKey }: SourceTable, schema: Schema): Column {
  const { name, type = '', required, values } = column;
  return {
    name,
    type: declaredType(column) ?? guessedType(column),
    declaredType: type,
    ...zoneOf(column, schema),
    nullable: !required && !primaryKey.includes(name),
    ...(values && { values }),
  };
}

/** Of two tables with one name, the later takes its schema's name too. */
export function tablesOf(schema: Schema, earlier: readonly Table[]): Map<SourceTable, Table> {
  const taken = new Set(earlier.map(({ name }) => fold(name)));
  const tables = new Map<SourceTable, Table>();
  for (const table of schema.tables.filter(({ columns }) => columns.length > 0)) {
    const path = pathOf(table);
    const name = freshName(taken.has(fold(table.name)) ? path.slice(-2).join('_') : table.name, (each) =>
      taken.has(fold(each)),
    );
    taken.add(fold(name));
    tables.set(table, {
      name,
      ...(path.join('.') !== name && { path }),
      kind: table.isView ? 'view' : 'table',
      columns: table.columns.map((column) => columnOf(column, table, schema)),
      primaryKey: [],
    });
  }
  return tables;
}

export function datasetWithoutRows(tables: readonly Table[], warehouse: DialectName): Dataset {
  const database: Database = {
    dialect: warehouse === 'sqlite' ? 'sqlite' : 'duckdb',
    warehouse,
    describe: async () => ({ tables: tables.map((table) => ({ ...table, foreignKeys: [] })), findings: [] }),
    query: () =>
      Promise.reject(
        new QueryError('failed', 'Only a schema is open, and it has no rows. Open the data beside it.'),
      ),
    explain: async () => [],
    close: async () => {},
  };
  return createDataset(database, { tables, joins: [], definitions: [] });
}
