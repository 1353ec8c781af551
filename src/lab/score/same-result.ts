/** Whether an answer's rows are the gold query's rows. */
import { z } from 'zod';
import type { Cell, Rows } from '../../engine/ports.ts';

export const scoringSchema = z.object({
  /** Whether the answer may hold columns that the gold lacks. Columns may always come in any order. */
  extraColumns: z.boolean(),
  /** Whether rows must come in the gold's order where the gold query sorts them. */
  order: z.boolean(),
  /** The relative difference at which two numbers are still equal. Two whole numbers must be the same. */
  tolerance: z.number().min(0).max(0.1),
  /** Whether NULL equals 0, and '2021' equals 2021. */
  looseValues: z.boolean(),
});
export type Scoring = z.infer<typeof scoringSchema>;

/** Sums taken in another order differ by about this much. */
const NOISE = 1e-9;

export const scorings = {
  strict: { extraColumns: false, order: true, tolerance: NOISE, looseValues: false },
  'extra-columns': { extraColumns: true, order: true, tolerance: NOISE, looseValues: false },
  lenient: { extraColumns: true, order: false, tolerance: NOISE, looseValues: true },
} as const satisfies Record<string, Scoring>;

/** Many columns that hold the same values, and still do not line up, could be paired in very many ways. */
const MOST_PAIRINGS = 5000;

type Table = Rows['rows'];
type Value = string | number | null;

/** `sorted` says whether the gold query asks for an order. */
export function sameResult(gold: Table, found: Table, sorted: boolean, scoring: Scoring): boolean {
  if (gold.length !== found.length) return false;
  if (gold.length === 0) return true;
  const [wanted, given] = [columnsOf(gold, scoring), columnsOf(found, scoring)];
  if (scoring.extraColumns ? given.length < wanted.length : given.length !== wanted.length) return false;

  const ordered = sorted && scoring.order;
  const pairs = wanted.map((column) => {
    const anchors = anchorsOf(column);
    const keys = keysOf(column, anchors, NOISE);
    const whole = joined([keys], ordered);
    const rivals = given.map((other, at) => ({ at, keys: keysOf(other, anchors, scoring.tolerance) }));
    return { keys, matches: rivals.filter((rival) => joined([rival.keys], ordered) === whole) };
  });

  let tries = 0;
  function extend(chosen: readonly { at: number; keys: string[] }[]): boolean {
    const next = pairs[chosen.length];
    if (!next) return true;
    const goal = joined([...pairs.slice(0, chosen.length), next].map(keysIn), ordered);
    return next.matches.some((match) => {
      if (chosen.some(({ at }) => at === match.at) || ++tries > MOST_PAIRINGS) return false;
      return joined([...chosen, match].map(keysIn), ordered) === goal && extend([...chosen, match]);
    });
  }
  return extend([]);
}

function keysIn({ keys }: { keys: string[] }): string[] {
  return keys;
}

function columnsOf(rows: Table, { looseValues }: Scoring): Value[][] {
  return (rows[0] ?? []).map((_, at) => rows.map((row) => comparable(row[at] ?? null, looseValues)));
}

function comparable(cell: Cell, loose: boolean): Value {
  if (typeof cell === 'boolean') return Number(cell);
  if (!loose) return cell;
  // Longer digits are a number that a double cannot hold.
  return typeof cell === 'string' && /^-?\d{1,15}(\.\d+)?$/.test(cell) ? Number(cell) : (cell ?? 0);
}

function isNear(a: number, b: number, tolerance: number): boolean {
  if (Number.isInteger(a) && Number.isInteger(b)) return a === b;
  return Math.abs(a - b) <= tolerance * Math.max(Math.abs(a), Math.abs(b));
}

/** The gold column's distinct numbers, in order. Each number is then compared as the anchor nearest to it. */
function anchorsOf(column: readonly Value[]): number[] {
  const anchors: number[] = [];
  for (const value of column.filter((each) => typeof each === 'number').sort((a, b) => a - b)) {
    const last = anchors.at(-1);
    if (last === undefined || !isNear(last, value, NOISE)) anchors.push(value);
  }
  return anchors;
}

function nearest(anchors: readonly number[], value: number): number | undefined {
  let [low, high] = [0, anchors.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (value - anchors[middle]! <= anchors[middle + 1]! - value) high = middle;
    else low = middle + 1;
  }
  return anchors[low];
}

function keysOf(column: readonly Value[], anchors: readonly number[], tolerance: number): string[] {
  return column.map((value) => {
    if (typeof value !== 'number') return JSON.stringify(value);
    const anchor = nearest(anchors, value);
    return String(anchor !== undefined && isNear(anchor, value, Math.max(tolerance, NOISE)) ? anchor : value);
  });
}

function joined(columns: readonly (readonly string[])[], ordered: boolean): string {
  const lines = (columns[0] ?? []).map((_, row) => columns.map((keys) => keys[row]).join());
  return (ordered ? lines : lines.sort()).join('\n');
}
