/** The names in a pivot's margins, and what it says of itself. */
import { capitalised } from '../../engine/text/wording.ts';
import type { Pivot } from '../../report/pivot.ts';
import { addsUp } from '../../session/results/adds-up.ts';
import type { ResultColumn } from '../../session/results/columns.ts';
import { counted, writeAlone } from '../grid/format.ts';

type Side = 'down' | 'across';

export function cornerName({ down, across, cohortUnit }: Pivot): string {
  return cohortUnit ? `Cohort / ${across.name}` : capitalised(down.name);
}

export function lineNames(pivot: Pivot, side: Side, columns: readonly ResultColumn[]): string[] {
  const { labels, lines } = pivot[side];
  if (pivot.cohortUnit && side === 'across') return lines.map(([age]) => String(age));
  return lines.map((cells) => cells.map((cell, at) => writeAlone(columns[labels[at]!]!, cell)).join(' '));
}

export function pivotCaption(pivot: Pivot, columns: readonly ResultColumn[]): string {
  const { down, across, cohortUnit, totalsCoverMore } = pivot;
  const column = columns[pivot.measure]!;
  const cut = [
    down.cut > 0 && counted(down.cut, 'row'),
    across.cut > 0 && counted(across.cut, 'column'),
  ].filter(Boolean);
  return [
    `${capitalised(column.name)}, by ${cohortUnit ? `${down.name} and the ${across.name}` : `${down.name} and ${across.name}`}.`,
    cut.length > 0 && `Not shown: ${cut.join(' and ')}.`,
    down.totals && (totalsCoverMore || cut.length > 0)
      ? '“All” also covers the groups that have no cell here.'
      : down.totals && !addsUp(column) && '“All” is worked out from the rows, not by adding the cells.',
  ]
    .filter(Boolean)
    .join(' ');
}
