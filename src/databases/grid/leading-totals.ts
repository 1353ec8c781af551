/** Finds totals that stand above their rows: one for the whole table, or one for each group, as in a pivot table. */
import { isTyped } from './column-tally.ts';
import { ColumnFigures, combinedBits, Figures } from './figures.ts';
import { headRows, isBlank, rowsOf, type Grid } from './grid.ts';
import { mayBeTotal, soundsLikeTotal } from './total-labels.ts';
import type { Body, Verdict } from './totals.ts';

interface Group {
  readonly bits: number;
  /** The row after its last. */
  readonly end: number;
}

const bitsFor = { hint: 5, grandTotal: 8, guess: -3, ownFigure: -2 };
const needed = { proven: 9, doubt: 6, hope: -12 };

/** The rows under `at` that it adds up. The search ends once every column has run far past its figure. */
function groupUnder(
  { grid, figures, labels, to }: Body,
  at: number,
  skipped?: ReadonlySet<number>,
): Group | undefined {
  const row = grid.at(at);
  const values = figures.of(row);
  const columns = values.map(() => new ColumnFigures());
  const moved = values.map(() => 0);
  // An empty cell sets the row apart only if all its rows have a value there.
  let gaps = figures.textPlaces.filter((place) => (row[place] ?? null) === null);
  let found: Group | undefined;
  for (let index = at + 1; index < to; index++) {
    const other = grid.at(index);
    if (skipped?.has(index)) continue;
    const numbers = figures.of(other);
    if (found && numbers.some(Boolean)) break;
    if (gaps.length > 0 && numbers.some(Boolean))
      gaps = gaps.filter((place) => (other[place] ?? null) !== null);
    numbers.forEach((value, place) => {
      columns[place]!.add(value);
      moved[place]! += Math.abs(value) || 0;
    });
    const matched = columns.map((column, place) => column.bitsForSum(values[place]!, column));
    const bits = combinedBits(matched);
    if (bits !== undefined) {
      const isHinted =
        mayBeTotal(row) ||
        gaps.length > 0 ||
        figures.textPlaces.some(
          (place) =>
            soundsLikeTotal(row[place], labels[place]!) &&
            !soundsLikeTotal(grid.at(at + 1)[place], labels[place]!),
        );
      const hasDate = figures.textPlaces.some((place) => isTyped(row[place] ?? null));
      const hasOwnDate = figures.textPlaces.some(
        (place) => isTyped(row[place] ?? null) && row[place] !== (grid.at(at + 1)[place] ?? row[place]),
      );
      if ((hasDate && !isHinted) || (hasOwnDate && !mayBeTotal(row))) return undefined;
      const others = values.filter((value, place) => value && matched[place] === undefined).length;
      const extra = isHinted ? bitsFor.hint : bitsFor.guess + others * bitsFor.ownFigure;
      found = { bits: found?.bits ?? bits + extra, end: index + 1 };
    } else if (!values.some((value, place) => value && moved[place]! <= 3 * Math.abs(value))) break;
  }
  return found;
}

/** Groups from `from` on, if they take up the rest of the table but for a grand total. */
function groupsFrom(body: Body, from: number): { rows: number[]; bits: number } | undefined {
  const { grid, figures, to } = body;
  const rows: number[] = [];
  const heads = figures.places.map(() => new ColumnFigures());
  let bits = 0;
  for (let at = from; at < to;) {
    if (isBlank(grid.at(at))) {
      at++;
      continue;
    }
    const values = figures.of(grid.at(at));
    if (at === to - 1) {
      const isGrand = heads.some((column, place) => column.bitsForSum(values[place]!, column) !== undefined);
      return isGrand && rows.length > 1
        ? { rows: [...rows, at], bits: bits + bitsFor.grandTotal }
        : undefined;
    }
    const group = groupUnder(body, at);
    if (!group || bits < needed.hope) return undefined;
    rows.push(at);
    heads.forEach((column, place) => column.add(values[place]!));
    bits += group.bits;
    at = group.end;
  }
  // That the last group ends with the table is evidence too.
  return rows.length > 0 ? { rows, bits: bits + 2 } : undefined;
}

/** For the first rows of a file alone, under a header of one row: whether two groups start with what may be their totals. */
export function opensWithTotal(grid: Grid, labels: readonly string[]): boolean {
  const figures = new Figures(rowsOf(grid, 1, headRows), labels.length, '.');
  const body = { grid, labels, figures, from: 1, to: grid.length };
  const first = grid.length > 2 ? groupUnder(body, 1) : undefined;
  if (!first || first.end >= grid.length) return false;
  return first.bits + (groupUnder(body, first.end)?.bits ?? 0) >= needed.doubt;
}

export function leadingTotals(body: Body): Map<number, Verdict> {
  const { from, to, figures } = body;
  if (figures.places.length === 0 || to - from < 3) return new Map();
  let found = groupsFrom(body, from);
  const below = found?.rows.length === 1 ? undefined : groupsFrom(body, from + 1);
  const top = below && groupUnder(body, from, new Set(below.rows));
  if (below && below.rows.length > 1 && top && top.end >= to - 1)
    found = { rows: [from, ...below.rows], bits: below.bits + top.bits + bitsFor.grandTotal };
  if (!found || found.bits < needed.doubt) return new Map();
  const verdict = found.bits >= needed.proven ? 'proven' : 'likely';
  return new Map(found.rows.map((row) => [row, verdict]));
}
