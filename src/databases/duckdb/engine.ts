/** The engine for flat files, and for any workspace of several files. */
import type { ColumnId } from '../../engine/catalog/catalog.ts';
import type { Rows, Statement, StoredTable } from '../../engine/ports.ts';
import type { Engine, FileReport, Host, RunRequest } from '../engine.ts';
import { groupParts } from '../parquet/parts.ts';
import { asFileError, messageOf, type Format, type Input } from '../source.ts';
import { maskText, mentions, shadowTables } from '../sql-text.ts';
import { Duck } from './connection.ts';
import { Workspace, type Import, type Reader } from './workspace.ts';

const readers: Record<Exclude<Format, 'parquet' | 'csv'>, () => Promise<{ read: Reader }>> = {
  sqlite: () => import('../readers/sqlite.ts'),
  dump: () => import('../readers/sqlite.ts'),
  json: () => import('../readers/json.ts'),
  xlsx: () => import('../readers/workbook.ts'),
  arrow: () => import('../readers/arrow.ts'),
  duckdb: () => import('../readers/duckdb-file.ts'),
};

/** Fetches a file's reader and does what needs no DuckDB, which is still starting. Gives the rest of the work. */
async function prepare(parts: readonly Input[], host: Host): Promise<Import> {
  const input = parts[0]!;
  if (input.format === 'parquet') return (await import('../parquet/read.ts')).prepareParquet(parts, host);
  if (input.format === 'csv') return (await import('../readers/csv.ts')).prepareCsv(input, host);
  const { read } = await readers[input.format]();
  return (workspace) => read(input, workspace);
}

/** A SELECT of bare columns with only a LIMIT, which any rows answer. */
const peek = /^select(?!\s+distinct\b)\s[\w\s.,*]+?\sfrom\s+[\w.]+(?:\s+(?:as\s+)?\w+)?\s+limit\s+(\d+)$/i;

function onSamples(workspace: Workspace, statement: Statement): Statement {
  const used = [...workspace.samples].filter(([name]) => mentions(statement.sql, name));
  const selects = new Map(used.map(([name, select]) => [name, select()]));
  return { ...statement, sql: shadowTables(statement.sql, selects) };
}

/** A look at a few rows of a large file must not load all of it. */
function peekAtSample(workspace: Workspace, { statement, rowCap }: RunRequest): Rows | undefined {
  const masked = maskText(statement.sql);
  const limit = peek.exec(masked)?.[1];
  if (!limit || /\s(union|except|intersect|where)\s/i.test(masked)) return undefined;
  if (
    ![...workspace.samples.keys()].some((name) => workspace.lazy.has(name) && mentions(statement.sql, name))
  ) {
    return undefined;
  }
  const rows = workspace.duck.read(onSamples(workspace, statement), rowCap);
  return rows.rows.length === Number(limit) ? rows : undefined;
}

/**
 * Categories are grouped five times as fast as text. To a statement that is a plan, whose reads are known, a sorted ENUM
 * is the same as its text, or else an error, as when a value that it lacks is cast to it.
 */
function onEnums({ duck, lazy }: Workspace, statement: Statement, rowCap: number): Rows | undefined {
  if (!lazy.providesCategories) return undefined;
  lazy.show({ keepEnums: true });
  try {
    return duck.readAtOnce(statement, rowCap);
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) throw error;
    return undefined;
  }
}

async function run(workspace: Workspace, request: RunRequest, signal: AbortSignal): Promise<Rows> {
  const { duck, lazy } = workspace;
  const peeked = peekAtSample(workspace, request);
  if (peeked) return peeked;
  const statement = request.sample ? onSamples(workspace, request.statement) : request.statement;
  const reads: ColumnId[] = request.sample ? [] : [...(statement.reads ?? [])];
  for (;;) {
    const usesViews = reads.length > 0 || !request.sample;
    if (usesViews) await lazy.provide(reads, signal);
    try {
      const rows = usesViews && statement.reads && onEnums(workspace, statement, request.rowCap);
      if (rows) return rows;
      if (usesViews) lazy.show({ keepEnums: false });
      return duck.read(statement, request.rowCap);
    } catch (error) {
      const missing = lazy.missingIn(messageOf(error));
      if (!missing || reads.some((read) => read.table === missing.table && read.column === missing.column))
        throw error;
      reads.push(missing);
    }
  }
}

export async function openEngine(inputs: readonly Input[], host: Host): Promise<Engine> {
  host.report({ label: 'Starting DuckDB' });
  const groups = groupParts(inputs);
  const blame = (parts: readonly Input[]) => (error: unknown) =>
    Promise.reject(asFileError(parts[0]!.name, error));
  const [bindings, imports] = await Promise.all([
    host.loadDuckDb(),
    Promise.all(groups.map((parts) => prepare(parts, host).catch(blame(parts)))),
  ]);
  const workspace = new Workspace(new Duck(bindings), host);
  const tables: StoredTable[] = [];
  const reports: FileReport[] = [];
  for (const parts of groups) {
    host.report({ label: `Reading ${parts[0]!.name}` });
    // Taken off the list, which would otherwise keep the file's bytes.
    const imported = await imports.shift()!(workspace).catch(blame(parts));
    tables.push(...imported.tables.map(({ sheet, used, firstRows, ...table }) => table));
    for (const part of parts) {
      reports.push({
        ...imported,
        file: part.name,
        format: part.format,
        findings: workspace.findingsOf(part),
      });
    }
  }
  return {
    opened: { tables, reports },
    run: (request, signal) => run(workspace, request, signal),
    expect: (reads) => workspace.lazy.expect(reads),
    async explain({ sql, params }) {
      workspace.lazy.show({ keepEnums: false });
      const { rows } = workspace.duck.read({ sql: `EXPLAIN ${sql}`, params }, Infinity);
      return rows.flatMap((row) => String(row[1]).trimEnd().split('\n'));
    },
    close: () => workspace.close(),
  };
}
