/** Says which rows were left out of a table, and which may not belong in it. */
import type { TableSettings } from '../settings.ts';
import { isBlank, rowsOf, type Grid, type GridRow } from './grid.ts';
import type { Header } from './header.ts';
import { oddities } from './odd-rows.ts';
import { quotedRow, rowsAre, unlessAccepted, type Remark } from './remark.ts';
import { isText } from './shapes.ts';
import { leavesOut, type Survey } from './survey.ts';

interface Table {
  readonly grid: Grid;
  readonly header: Header;
  readonly settings: TableSettings;
  /** The rows of the file above the grid. */
  readonly top: number;
}

function edgeRemarks(rows: readonly GridRow[], place: string): Remark[] {
  const filled = rows.filter((row) => !isBlank(row));
  const count = filled.length === 1 ? '1 row' : `${filled.length} rows`;
  return filled[0]
    ? [{ kind: 'rows-skipped', message: `${count} ${place} left out: ${quotedRow(filled[0])}.` }]
    : [];
}

/** A writer may leave off a row's empty last cells. These rows were rather split by a line break, or cut off. */
function brokenRows({ odd, tallies, from, to, skipped }: Survey, { grid, header }: Table): number[] {
  const short = new Set(odd.get('short'));
  return [...short].filter((index) => {
    const row = grid.at(index);
    const isOnlyGap = tallies.slice(row.length).some(({ count }) => count === to - from - skipped.size - 1);
    const isSplit = short.has(index + 1) && row.length + grid.at(index + 1).length === tallies.length + 1;
    const isRest = row.length === 1 && header.typed[0] && isText(row[0]);
    return isRest || (index === to - 1 && isOnlyGap) || (isSplit && !fitsHeader(grid.at(index + 1), header));
  });
}

function fitsHeader(row: GridRow, { typed }: Header): boolean {
  return row.every((cell, at) => cell === null || isText(cell) !== (typed[at] ?? false));
}

export function rowRemarks(survey: Survey, table: Table): Remark[] {
  const { grid, header, settings, top } = table;
  const named = (rows: readonly number[]): string =>
    rowsAre(rows.map((row) => top + row + 1).sort((a, b) => a - b));
  const remarks = [
    ...edgeRemarks(rowsOf(grid, 0, header.skipRows), 'above the header'),
    ...edgeRemarks(survey.footer, 'of notes at the end'),
  ];
  for (const [oddity, rows] of survey.odd) {
    const [kind, what] = oddities[oddity];
    if (oddity !== 'long') {
      const choices = oddity === 'continued' ? { 'They are rows of data': 'headingRows=data' } : undefined;
      remarks.push({ kind, message: `${named(rows)} ${what}.`, choices });
      continue;
    }
    const message = `${named(rows)} ${what}: ${quotedRow(grid.at(rows[0]!))}. Quote the values that hold a separator.`;
    const key = `long-rows:${rows.length}:${top + rows[0]! + 1}`;
    remarks.push(
      unlessAccepted({ kind, message, doubted: 'table' }, key, 'Go on without them', settings.accept),
    );
  }

  const broken = brokenRows(survey, table);
  if (broken.length > 0) {
    const message = `${named(broken)} broken off: ${quotedRow(grid.at(broken[0]!))}. Export the file again, with quotes round values that hold a line break.`;
    const key = `broken-rows:${broken.length}:${top + broken[0]! + 1}`;
    remarks.push(
      unlessAccepted(
        { kind: 'short-rows', message, doubted: 'table' },
        key,
        'Read them as they are',
        settings.accept,
      ),
    );
  }

  const totals = [...survey.totals].sort(([a], [b]) => a - b);
  for (const verdict of ['proven', 'likely', 'possible'] as const) {
    const rows = totals.flatMap(([row, found]) => (found === verdict ? row : []));
    if (rows.length === 0) continue;
    const isLeftOut = leavesOut(verdict, settings);
    const what = isLeftOut
      ? `left out as ${verdict === 'proven' ? 'a total' : 'what seems to be a total'} of other rows`
      : 'kept as data, but may be a total of other rows';
    const message = `${named(rows)} ${what}: ${quotedRow(grid.at(rows[0]!))}.`;
    const isOpen = settings.totals === undefined;
    const choices: Remark['choices'] =
      verdict === 'proven'
        ? { 'Keep totals as data': 'totals=keep' }
        : { 'It is a total': 'totals=suspected', 'It is data': 'totals=proven' };
    remarks.push({
      kind: isOpen && verdict !== 'proven' ? 'total-rows' : isLeftOut ? 'rows-skipped' : 'read-as',
      message,
      ...(isOpen && { choices, doubted: verdict === 'proven' ? undefined : 'table' }),
    });
  }

  if (survey.hidden.length > 0) {
    const what = settings.hiddenRows === 'leave-out' ? 'left out' : 'read with the rest';
    const choices = { 'Count hidden rows': 'hiddenRows=keep', 'Leave them out': 'hiddenRows=leave-out' };
    const message = `${named(survey.hidden)} hidden in the sheet, and ${what}.`;
    remarks.push({
      kind: 'hidden-rows',
      message,
      ...(!settings.hiddenRows && { doubted: 'table', choices }),
    });
  }
  return remarks;
}
