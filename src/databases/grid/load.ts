/** Makes typed tables from a grid, in two passes: one to learn each and one to load it. */
import type { StoredTable } from '../../engine/ports.ts';
import type { LazyColumn } from '../duckdb/lazy-tables.ts';
import { plainColumn, type ImportedTable, type Workspace } from '../duckdb/workspace.ts';
import { distinctNames, listNames } from '../names.ts';
import { mergeSettings, type TableSettings } from '../settings.ts';
import { checkTableCount, type Input } from '../source.ts';
import type { ColumnPlan } from './column-reading.ts';
import { meansMissing } from './column-tally.ts';
import { wholeOf, type Grid } from './grid.ts';
import { firstOf, planGrid, type GridPlan, type TableSource } from './plan.ts';
import type { Remark } from './remark.ts';
import { findTables, type Part } from './tables.ts';

export interface Named {
  readonly input: Input;
  /** The name that the table should have. */
  readonly name: string;
  /** The key of its own settings, where the file holds several tables. */
  readonly sheet?: string;
}

export interface GridSource extends TableSource, Named {
  /** The share of the file's reading that was done before the grid was made. */
  readonly shareDone?: number;
}

const cellsInBatch = 200_000;
const previewRows = 8;
const rowsBetweenReports = 20_000;
const longestTitleAsName = 40;

function reporting(workspace: Workspace, { grid, input, shareDone = 0 }: GridSource): Grid {
  let rows = 0;
  return {
    ...grid,
    at(index) {
      if (++rows % rowsBetweenReports === 0) {
        const share = shareDone + ((1 - shareDone) * rows) / (2 * grid.length);
        workspace.host.report({ label: `Reading ${input.name}`, share: Math.min(share, 0.99) });
      }
      return grid.at(index);
    },
  };
}

function settingsOf({ input: { settings }, sheet }: Named, parent: TableSettings = settings): TableSettings {
  const { sheets = {} } = settings;
  return sheet !== undefined && Object.hasOwn(sheets, sheet) ? mergeSettings(parent, sheets[sheet]!) : parent;
}

function say(workspace: Workspace, { input, sheet }: Named, table: string, remark: Remark): void {
  const { kind, message, doubted, choices = {}, unlessComputed, onlyIf } = remark;
  const doubts = doubted === 'table' ? [{ table }] : doubted?.map((column) => ({ table, column }));
  const offered = Object.entries(choices).map(([label, read]) => ({
    label,
    files: [input.name],
    sheet,
    read,
  }));
  workspace.note(input, kind, sheet === undefined ? message : `in "${table}", ${message}`, {
    ...(doubts && { doubts }),
    ...(offered.length > 0 && { choices: offered }),
    ...(unlessComputed && { unlessComputed }),
    ...(onlyIf && { onlyIf }),
  });
}

/** Shows a loaded grid as a table, and says what was noticed. */
export function addGrid(
  workspace: Workspace,
  source: Named,
  plan: GridPlan,
  add: (name: string, columns: readonly LazyColumn[]) => StoredTable,
): ImportedTable {
  const name = workspace.claimName(source.input, source.name);
  for (const remark of plan.findings) say(workspace, source, name, remark);
  const columns = plan.columns.map(({ name, type }) => plainColumn(name, type));
  const firstRows = firstOf(plan.rows(), previewRows).map(([row]) =>
    plan.columns.map((column) => column.read(row[column.at] ?? null)),
  );
  const table = add(name, columns);
  const signed = table.columns.map((column, place) => {
    const { sign } = plan.columns[place]!;
    return sign ? { ...column, sign } : column;
  });
  return { ...table, columns: signed, sheet: source.sheet, used: plan.used, firstRows };
}

function loadTable(workspace: Workspace, source: Named, plan: GridPlan): ImportedTable {
  const { duck } = workspace;
  const { columns } = plan;
  const stored = duck.createTable(columns.map(({ type }) => type));

  let batch = columns.map((): (string | null)[] => []);
  const flush = (): void => {
    if (batch[0]!.length > 0) duck.insertText(stored, batch);
    batch = columns.map(() => []);
  };
  const emptied = new Map<ColumnPlan, { count: number; first: string }>();
  for (const [row, number] of plan.rows()) {
    columns.forEach((column, place) => {
      const cell = row[column.at] ?? null;
      const value = column.read(cell);
      batch[place]!.push(value);
      if (value !== null || cell === null || meansMissing(cell, 'typed')) return;
      const { count, first } = emptied.get(column) ?? {
        count: 0,
        first: `"${String(cell).slice(0, 40)}" in row ${number}`,
      };
      emptied.set(column, { count: count + 1, first });
    });
    if (batch[0]!.length * columns.length >= cellsInBatch) flush();
  }
  flush();

  const losses = [...emptied].map(([{ name, ifEmptied }, { count, first }]) => ({
    kind: 'cells-emptied',
    message: `in "${name}", ${count === 1 ? '1 cell is' : `${count} cells are`} not of its type, and read as empty: ${first}.`,
    ...(ifEmptied && { doubted: [name], choices: ifEmptied }),
  }));
  return addGrid(workspace, source, { ...plan, findings: [...plan.findings, ...losses] }, (name, shown) =>
    workspace.addStored(name, stored, shown),
  );
}

/** The largest table takes the name of the sheet or file, unless it has the same header as another. */
function namesOf(parts: readonly Part[], name: string): string[] {
  const largest = parts.reduce((best, part) =>
    part.bottom - part.top > 2 * (best.bottom - best.top) ? part : best,
  );
  return distinctNames(
    parts.map((part) => {
      const { title, firstHeading, isDoubtful } = part;
      if (part === largest && !(isDoubtful && title)) return name;
      return title && title.length <= longestTitleAsName ? title : `${name}_${firstHeading ?? 'part'}`;
    }),
  );
}

export function loadGrid(workspace: Workspace, source: GridSource): ImportedTable[] {
  const { input, sheet, keys, looks } = source;
  const settings = settingsOf(source);
  const table = { ...source, grid: reporting(workspace, source) };
  const place = sheet === undefined ? input.name : `${input.name}, in "${sheet}",`;
  const isWhole =
    keys || settings.tables === 'one' || (settings.skipRows ?? settings.footerRows) !== undefined;
  const parts = isWhole ? [] : findTables(source.grid, looks?.corners);
  if (parts.length < 2)
    return [loadTable(workspace, source, planGrid(table, wholeOf(table.grid), settings, place))];

  checkTableCount(input.name, parts.length);
  const names = namesOf(parts, source.name);
  const tables = parts.map((part, at) => {
    const named = { input, name: names[at]!, sheet: `${sheet ?? ''}/${at + 1}` };
    return loadTable(workspace, named, planGrid(table, part, settingsOf(named, settings), place));
  });
  const doubted = tables.filter((_, at) => parts[at]!.isDoubtful && !settings.tables).map(({ name }) => name);
  const choose = (label: string, read: string) => ({ label, files: [input.name], sheet, read });
  const asOne = choose('Read them as one table', 'tables=one');
  const subject = sheet === undefined ? 'it' : `the sheet "${sheet}"`;
  const message = `${subject} is read as ${tables.length} tables: ${listNames(tables.map(({ name }) => name))}.`;
  if (doubted.length === 0) workspace.note(input, 'several-tables', message, { choices: [asOne] });
  else
    workspace.note(input, 'several-tables', `${message} They are alike, and may be parts of one.`, {
      doubts: doubted.map((name) => ({ table: name })),
      choices: [choose('Keep them apart', 'tables=apart'), asOne],
    });
  return tables;
}
