/** Runs a change on a copy of the database, in one transaction, and gives what it did and the file that it made. */
import { changeLimits, tooManyRows } from '../../engine/writes/plan.ts';
import { rowCountOf, type Effects, type TableChanges } from '../../engine/writes/preview.ts';
import type { Statement } from '../../engine/ports.ts';
import type { SqlitePlatform } from '../engine.ts';
import type { Input } from '../source.ts';
import { select, type Connection } from '../sqlite/connection.ts';
import { connect, readDatabase } from '../sqlite/load.ts';
import { changesIn, writtenBy, type Written } from './diff.ts';
import { whyTurnedDown } from './failure.ts';
import { patchBetween, type Patch } from './patch.ts';

export interface RehearsalRequest {
  readonly input: Input;
  readonly statement: Statement;
  readonly table: string;
}

export interface Rehearsed extends Effects {
  readonly ok: true;
  /** The whole database after the change. */
  readonly file: Blob;
  readonly undo: Patch;
}

export type Rehearsal = Rehearsed | { readonly ok: false; readonly reason: string };

function countIn({ table, rows }: TableChanges): string {
  return `${rows.length > changeLimits.rows ? `more than ${changeLimits.rows}` : rows.length} in ${table}`;
}

function effectsOf(copy: Connection, { statement, table }: RehearsalRequest): Effects | string {
  const kind = "SELECT type FROM pragma_table_list(?) WHERE schema = 'main'";
  if (select(copy, kind, table)[0]?.[0] !== 'table')
    return `${table} is a virtual table, which cannot be changed here.`;
  let written: Written;
  try {
    written = writtenBy(copy, statement);
    // One statement is one transaction, so deferred keys are checked here too.
    select(copy, statement.sql, ...statement.params);
  } catch (error) {
    return whyTurnedDown(error, copy, statement);
  }
  const direct = copy.getRowsModified();
  const tables = [...new Set([table, ...written.tables])]
    .map((name) => changesIn(copy, name, changeLimits.rows + 1))
    .filter(({ rows }) => rows.length > 0);
  const total = rowCountOf(tables);
  if (total === 0) return 'This would leave every row as it is.';
  if (total > changeLimits.rows) {
    return tooManyRows(
      `With its cascades and triggers, this would change too many rows (${tables.map(countIn).join(', ')})`,
    );
  }
  const virtual =
    'A trigger also writes to a virtual table, such as a full-text index. Its rows are not shown or counted.';
  return { tables, direct, notes: written.writesVirtual ? [virtual] : [] };
}

export async function rehearse(request: RehearsalRequest, platform: SqlitePlatform): Promise<Rehearsal> {
  const { bytes, findings } = await readDatabase(request.input, platform);
  const untouched = await connect(bytes, platform);
  const copy = await connect(bytes.slice(), platform);
  try {
    const path = select(untouched, "SELECT file FROM pragma_database_list WHERE name = 'main'")[0]![0]!;
    select(copy, 'ATTACH ? AS untouched', path);
    copy.run('PRAGMA foreign_keys = ON');
    const effects = effectsOf(copy, request);
    if (typeof effects === 'string') return { ok: false, reason: effects };
    const after = copy.export() as Uint8Array<ArrayBuffer>;
    const notes = [...findings.map(({ message }) => message), ...effects.notes];
    return { ...effects, notes, ok: true, file: new Blob([after]), undo: await patchBetween(bytes, after) };
  } finally {
    copy.close();
    untouched.close();
  }
}
