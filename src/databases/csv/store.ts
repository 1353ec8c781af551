/** Puts the columns of a file that was read the quick way into DuckDB: of a large one, each when a query needs it. */
import * as arrow from '@uwdata/flechette';
import type { StoredTable } from '../../engine/ports.ts';
import { streamOf } from '../duckdb/arrow-import.ts';
import { holdCategories } from '../duckdb/categories.ts';
import type { LazyColumn } from '../duckdb/lazy-tables.ts';
import { sampleRuns, type Workspace } from '../duckdb/workspace.ts';
import type { NumberColumn } from './number-column.ts';
import { TextColumn } from './text-column.ts';

export type ScannedColumn = NumberColumn | TextColumn;

const cellsInBatch = 500_000;
const fewestRowsToWait = 100_000;
/** A query joins its columns by position, which does not suit hundreds. */
const mostColumnsToWait = 100;

export function addColumns(
  workspace: Workspace,
  name: string,
  columns: readonly LazyColumn[],
  scanned: readonly ScannedColumn[],
  rowCount: number,
): StoredTable {
  const { duck } = workspace;
  const types = columns.map(({ type }) => type);

  function* batches(width: number): Generator<readonly [number, number]> {
    const rows = Math.ceil(cellsInBatch / width);
    for (let from = 0; from < rowCount; from += rows) yield [from, Math.min(from + rows, rowCount)];
  }

  function insert(target: string, some: readonly ScannedColumn[], runs: (readonly [number, number])[]): void {
    const parts = some.map((column) => runs.flatMap(([from, to]) => column.slice(from, to).data));
    duck.insertArrow(target, streamOf(parts.map((data) => new arrow.Column(data))), false);
  }

  const stored = duck.createTable(types);
  if (rowCount < fewestRowsToWait || columns.length > mostColumnsToWait) {
    for (const run of batches(columns.length)) insert(stored, scanned, [run]);
    return workspace.addStored(name, stored, columns);
  }
  insert(stored, scanned, sampleRuns(rowCount));

  async function* load(target: string, [index = 0]: readonly number[]): AsyncGenerator<number> {
    const column = scanned[index]!;
    if (!(column instanceof TextColumn)) {
      const { values, validity, nullCount } = column.slice(0, rowCount).data[0]!;
      return duck.hold(target, types[index]!, {
        rows: rowCount,
        values: values as ArrayBufferView,
        validity: nullCount > 0 ? validity : undefined,
      });
    }
    const { codes, strings, type } = column;
    if (codes) return holdCategories(duck, target, type, codes.subarray(0, rowCount), strings.slice());
    duck.createTable([types[index]!], target);
    for (const run of batches(1)) {
      insert(target, [column], [run]);
      yield run[1] / rowCount;
    }
  }

  const isCoded = (index: number): boolean => {
    const column = scanned[index];
    return column instanceof TextColumn && column.type === 'VARCHAR' && column.codes !== undefined;
  };
  return workspace.addLazy({ name, rowCount, columns, sample: stored, byColumn: true, isCoded, load });
}
