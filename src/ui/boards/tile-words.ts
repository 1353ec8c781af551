/** What is said under a tile and above a board, on the screen and in each export. */
import type { Tile } from '../../report/board.ts';
import type { Frame } from '../../report/frame.ts';
import type { Oddities, Oddity } from '../../report/oddities.ts';
import { counted } from '../grid/format.ts';
import type { Drawn } from './board-run.svelte.ts';

/** `known` are the warnings that stand above the whole board. */
export function remarksOn(
  tile: Tile,
  drawn: Drawn | undefined,
  known: readonly string[],
): { warnings: string[]; notes: string[] } {
  if (!drawn || drawn.content.kind === 'failed') return { warnings: [], notes: [] };
  const doubt = 'doubt' in tile && tile.doubt ? [`Unsure when it was pinned: ${tile.doubt}`] : [];
  // A line marks its partial periods itself.
  const notes = drawn.notes
    .filter(
      ({ kind, message }) =>
        !known.includes(message) &&
        !(kind === 'partial-period' && (drawn.chart?.line ?? drawn.chart?.stacks?.line)?.partial.length),
    )
    .map(({ message }) => message);
  return { warnings: [...new Set([...doubt, ...drawn.warnings])], notes: [...new Set(notes)] };
}

export function oddityWords({ count, words }: Oddity): string {
  return `${count === 1 ? 'has' : 'have'} ${words}`;
}

export function odditiesCaption({ rowCount, found, columnsChecked }: Oddities): string {
  const rows = `${counted(rowCount, 'row')}${columnsChecked ? `, in their first ${columnsChecked} columns` : ''}`;
  if (found.length > 0) return `Of ${rows}.`;
  return `Nothing odd was found in ${rows}. They were checked for gaps, stray text, negative and extreme amounts, future dates and keys that lead nowhere.`;
}

/** The period, the filters, the files and the time: all that a reader needs to place the figures. */
export function provenanceOf(frame: Frame | undefined, files: readonly string[]): string[] {
  const made = new Date().toLocaleString('en-GB', { dateStyle: 'long', timeStyle: 'short' });
  const { period, scope } = frame ?? {};
  // "Last month" means another month to whoever reads this later.
  const dates = scope?.period?.kind === 'relative' ? `${period}, as of ${made}` : period;
  return [
    `Period: ${dates ?? 'all time'}`,
    ...(frame?.filters.flatMap(({ words, origin }) => (origin ? `Filter: ${words}` : [])) ?? []),
    `From ${files.join(', ')}, on ${made}`,
  ];
}
