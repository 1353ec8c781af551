/** Makes a typed table from a grid, in two passes: one to learn it and one to load it. */
import type { Finding } from '../../engine/ports.ts';
import { plainColumn, type ImportedTable, type Workspace } from '../duckdb/workspace.ts';
import { listNames } from '../names.ts';
import type { TableSettings } from '../settings.ts';
import { checkColumnCount, FileError, type Input } from '../source.ts';
import { planColumns, type ColumnPlan } from './column-plan.ts';
import { meansMissing } from './column-tally.ts';
import type { Grid, GridRow, Remark } from './grid.ts';
import { findHeader, headerOf, type Header } from './header.ts';
import type { DecimalMark } from './numbers.ts';
import { LayoutError, survey } from './survey.ts';

/** What a reader noticed about the column at a place, whose name it does not know. */
export interface PlacedRemark {
  readonly kind: string;
  readonly at: number;
  readonly isDoubt: boolean;
  say(name: string): string;
}

export interface GridSource {
  readonly input: Input;
  readonly grid: Grid;
  /** The name that the table should have. */
  readonly name: string;
  readonly sheet?: string;
  /** The keys of JSON records. With them, every row is data. */
  readonly keys?: readonly string[];
  readonly likelyDecimal?: DecimalMark;
  readonly remarks?: readonly PlacedRemark[];
  /** For each place in a row, the one currency that its number formats show. */
  readonly signs?: readonly (string | undefined)[];
}

/** All that is decided about a grid before it is loaded. */
export interface GridPlan {
  readonly header: Header;
  /** Each with its place in a row. */
  readonly columns: readonly (ColumnPlan & { readonly at: number })[];
  readonly used: TableSettings;
  readonly findings: readonly Remark[];
  isData(index: number): boolean;
}

const cellsInBatch = 200_000;
const previewRows = 8;
const rowsBetweenReports = 20_000;

function reporting(workspace: Workspace, { grid, input }: GridSource, pass: 0 | 1): Grid {
  return {
    head: grid.head,
    forEach(visit) {
      let rows = 0;
      grid.forEach((row, share) => {
        visit(row, share);
        if (++rows % rowsBetweenReports > 0) return;
        workspace.host.report({ label: `Reading ${input.name}`, share: Math.min((pass + share) / 2, 0.99) });
      });
    },
  };
}

function headerFindings(header: Header, kept: readonly number[], guessed: boolean): Finding[] {
  if (guessed && header.headerRows === 0) {
    const message =
      'the first row looks like data, so the columns are numbered. If it is the header, set the header rows to 1.';
    return [{ kind: 'no-header', message }];
  }
  const renamed = kept.filter((at) => header.names[at] !== header.labels[at]).map((at) => header.names[at]!);
  const said = [
    guessed && header.headerRows === 2 && 'the header is read from two rows.',
    header.labels.some(Boolean) &&
      renamed.length > 0 &&
      `blank or repeated headings are named ${listNames(renamed)}.`,
  ];
  return said.filter((message) => message !== false).map((message) => ({ kind: 'read-as', message }));
}

export function planGrid({ input, grid, sheet, keys, likelyDecimal, remarks = [] }: GridSource): GridPlan {
  const settings = { ...input.settings, ...(sheet === undefined ? {} : input.settings.sheets?.[sheet]) };
  const place = sheet === undefined ? input.name : `${input.name}, in "${sheet}",`;
  checkColumnCount(
    place,
    keys?.length ?? Math.max(0, ...grid.head.map((row) => row.findLastIndex((cell) => cell !== null) + 1)),
  );
  const header = keys ? headerOf(keys) : findHeader(grid.head, settings);
  let surveyed;
  try {
    surveyed = survey(grid, header, settings, keys !== undefined);
  } catch (error) {
    throw error instanceof LayoutError ? new FileError(`${place} ${error.message}`) : error;
  }
  const { tallies, footerRows, isData } = surveyed;
  const kept = [...tallies.keys()].filter(
    (at) => header.labels[at] || tallies[at]!.count + tallies[at]!.missingWords.size > 0,
  );
  if (kept.length === 0) throw new FileError(`${place} is empty: it has no header and no rows.`);
  const { plans, conventions, findings } = planColumns(
    kept.map((at) => ({ name: header.names[at]!, tally: tallies[at]! })),
    { settings, likelyDecimal, exactText: keys !== undefined },
  );
  return {
    header,
    columns: plans.map((plan, index) => ({ ...plan, at: kept[index]! })),
    used: {
      ...conventions,
      ...(!keys && { skipRows: header.skipRows, headerRows: header.headerRows, footerRows }),
    },
    findings: [
      ...headerFindings(header, kept, !keys && settings.headerRows === undefined),
      ...surveyed.findings,
      ...findings,
      ...remarks.flatMap(({ kind, at, isDoubt, say }) => {
        const name = header.names[at];
        if (name === undefined || !kept.includes(at)) return [];
        return { kind, message: say(listNames([name])), ...(isDoubt && { doubted: [name] }) };
      }),
    ],
    isData,
  };
}

/** Shows a loaded grid as a table, and says what was noticed. */
export function addGrid(
  workspace: Workspace,
  source: GridSource,
  plan: GridPlan,
  stored: string,
): ImportedTable {
  const { input, grid, sheet } = source;
  const name = workspace.claimName(input, source.name);
  for (const { kind, message, doubted } of plan.findings) {
    const doubts = doubted?.map((column) => ({ table: name, column }));
    workspace.note(input, kind, sheet === undefined ? message : `in "${sheet}", ${message}`, doubts);
  }
  const columns = plan.columns.map(({ name, type }) => plainColumn(name, type));
  const firstRows = grid.head
    .filter((_, index) => plan.isData(index))
    .slice(0, previewRows)
    .map((row) => plan.columns.map((column) => column.read(row[column.at] ?? null)));
  const table = workspace.addStored(name, stored, columns);
  const signed = table.columns.map((column, place) => {
    const { at, sign = source.signs?.[at] } = plan.columns[place]!;
    return sign ? { ...column, sign } : column;
  });
  return { ...table, columns: signed, sheet, used: plan.used, firstRows };
}

export function loadGrid(workspace: Workspace, source: GridSource): ImportedTable {
  const { duck } = workspace;
  const plan = planGrid({ ...source, grid: reporting(workspace, source, 0) });
  const { columns } = plan;
  const stored = duck.createTable(columns.map(({ type }) => type));

  let batch = columns.map((): (string | null)[] => []);
  const flush = (): void => {
    if (batch[0]!.length > 0) duck.insertText(stored, batch);
    batch = columns.map(() => []);
  };
  const emptied = new Map<ColumnPlan, { count: number; first: string }>();
  let index = 0;
  reporting(workspace, source, 1).forEach((row: GridRow) => {
    if (!plan.isData(index++)) return;
    columns.forEach((column, place) => {
      const cell = row[column.at] ?? null;
      const value = column.read(cell);
      batch[place]!.push(value);
      if (value !== null || cell === null || meansMissing(cell, 'typed')) return;
      const { count, first } = emptied.get(column) ?? {
        count: 0,
        first: `"${String(cell).slice(0, 40)}" in row ${index}`,
      };
      emptied.set(column, { count: count + 1, first });
    });
    if (batch[0]!.length * columns.length >= cellsInBatch) flush();
  });
  flush();

  const losses = [...emptied].map(([column, { count, first }]) => ({
    kind: 'cells-emptied',
    message: `in "${column.name}", ${count === 1 ? '1 cell is' : `${count} cells are`} not of its type, and read as empty: ${first}.`,
  }));
  return addGrid(workspace, source, { ...plan, findings: [...plan.findings, ...losses] }, stored);
}
