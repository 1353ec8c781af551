/** Finds a statement's closing and opening balance, where they are written among its amounts. */
import { rowsOf } from './grid.ts';
import type { Body, Verdict } from './totals.ts';

const isSame = (a: number, b: number): boolean => Math.abs(a - b) < 0.005;

/** Each amount moves the running balance. The last repeats the balance, and leaves it as it was. */
export function balanceRows({ grid, figures, from, to }: Body): Map<number, Verdict> {
  const found = new Map<number, Verdict>();
  if (to - from < 4) return found;
  const [first, third, second, previous, last] = [grid.at(from), ...rowsOf(grid, to - 4, to)].map((row) =>
    figures.of(row),
  ) as [number[], number[], number[], number[], number[]];
  for (const [balance, closing] of last.entries()) {
    if (!closing || closing !== previous[balance]) continue;
    const moves = (at: number, before: number[], after: number[]): boolean =>
      after[at] !== 0 && isSame(before[balance]! + after[at]!, after[balance]!);
    const amount = last.findIndex(
      (value, at) =>
        at !== balance && value === closing && moves(at, third, second) && moves(at, second, previous),
    );
    if (amount < 0) continue;
    found.set(to - 1, 'proven');
    // It may as well be the first payment into a new account.
    if (first[amount] === first[balance]) found.set(from, 'likely');
  }
  return found;
}
