/** How a column's numbers are spelled, which tells codes such as 1.10 from amounts, and 52.520 from 52,520. */
import { isMonthInDigits } from './dates.ts';
import type { GridCell } from './grid.ts';

const mostKept = 2_000;
const codeShape = /^\d{1,6}(?:\.\d{1,3})?$/;

export class Spellings {
  /** Whether every cell has a point and then three digits, so that the point may be either mark. */
  allHaveThreePlaces = true;
  /** Whether every cell is as 202401. */
  mayBeMonths = true;
  #mayBeCodes = true;
  readonly #pointed = new Set<string>();

  add(cell: NonNullable<GridCell>): void {
    if (this.allHaveThreePlaces) this.allHaveThreePlaces = /^-?\d{1,3}\.\d{3}$/.test(String(cell));
    this.mayBeMonths &&= isMonthInDigits(cell);
    if (!this.#mayBeCodes || typeof cell !== 'string') return;
    this.#mayBeCodes = codeShape.test(cell);
    if (this.#pointed.size < mostKept && cell.includes('.')) this.#pointed.add(cell);
  }

  /** Whether the cells that have a point all end in two zeros or 50, as round thousands do. */
  get areRound(): boolean {
    return this.#pointed.size > 0 && [...this.#pointed].every((cell) => /[05]0$/.test(cell));
  }

  /** A cell that ends in a zero which shorter ones do without, so that no number format wrote them. */
  get keptZero(): string | undefined {
    const cells = this.#mayBeCodes ? [...this.#pointed] : [];
    const placesOf = (cell: string): number => cell.length - cell.indexOf('.');
    const fewest = Math.min(...cells.map(placesOf));
    return cells.find((cell) => cell.endsWith('0') && placesOf(cell) > fewest);
  }

  /** Two cells that are one number. */
  get twins(): readonly [string, string] | undefined {
    const longer = [...this.#pointed].find(
      (cell) => cell.endsWith('0') && this.#pointed.has(cell.slice(0, -1)),
    );
    return this.#mayBeCodes && longer ? [longer.slice(0, -1), longer] : undefined;
  }

  /** Whether they count on from 1.8 and 1.9 to 1.10, as sections do, and skip 1.20 or 1.25 as prices would not. */
  get countPastNine(): boolean {
    const cells = this.#mayBeCodes ? [...this.#pointed] : [];
    const follows = (cell: string): boolean => {
      const [whole, part] = cell.split('.');
      return Number(part) <= 1 || this.#pointed.has(`${whole}.${Number(part) - 1}`);
    };
    return (
      cells.some((cell) => cell.endsWith('.10') && follows(cell)) &&
      cells.filter(follows).length > cells.length * 0.6
    );
  }
}
