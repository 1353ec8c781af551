/** Files with the same columns may be versions of one table, and not its parts. Stacked, they would be counted twice. */
import { storeSchema } from '../duckdb/connection.ts';
import type { Workspace } from '../duckdb/workspace.ts';
import { listNames } from '../names.ts';
import type { Input } from '../source.ts';

/** `sampled` starts with `firstRows` rows of the first file. Whether other files repeat those rows or, `byKeys`, their keys. */
export function partsOverlap(
  { duck }: Workspace,
  sampled: string,
  firstRows: number,
  byKeys: boolean,
): boolean {
  const rows = (what: string, test: string): string =>
    `SELECT ${what} FROM ${storeSchema}.${sampled} WHERE rowid ${test} ${firstRows}`;
  const shared = (what: string): string =>
    `(SELECT count(*) FROM (${rows(what, '<')} INTERSECT ${rows(what, '>=')}))`;
  const [keys, whole] = duck.execute(`SELECT ${shared('#1')}, ${shared('*')}`)[0]!;
  const [distinct, others] = [
    `SELECT count(DISTINCT #1) FROM (${rows('*', '<')})`,
    `SELECT count(*) FROM (${rows('*', '>=')})`,
  ].map((sql) => Number(duck.execute(sql)[0]![0]));
  const half = Math.min(firstRows, others!) / 2;
  return Number(whole) > half || (byKeys && distinct === firstRows && firstRows > 1 && Number(keys) > half);
}

export function doubtParts(workspace: Workspace, inputs: readonly Input[], tables: readonly string[]): void {
  if (inputs.every(({ settings }) => settings.ownTable === false)) return;
  const files = inputs.map(({ name }) => name);
  const message =
    tables.length > 1
      ? `${listNames(files)} are named like versions of one table, so each is a table of its own.`
      : `${listNames(files)} are read as one table, but repeat each other's rows or keys, as versions would.`;
  workspace.note(inputs[0]!, 'parts', message, {
    doubts: tables.map((table) => ({ table })),
    choices: [
      { label: 'Keep them apart', files, read: 'ownTable=true' },
      { label: 'Read them as one table', files, read: 'ownTable=false' },
    ],
  });
}
