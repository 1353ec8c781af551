/** Finds a label whose rows, wherever they stand, add up those of all the others, as "World" does among countries by year. */
import { ColumnFigures, type Figures } from './figures.ts';
import type { GridCell, GridRow } from './grid.ts';
import { mayLabelTotal } from './total-labels.ts';
import type { Verdict } from './totals.ts';

interface Member {
  rows: number;
  readonly columns: readonly ColumnFigures[];
}

export interface MemberTotal {
  readonly at: number;
  readonly label: GridCell;
  readonly verdict: Verdict;
}

export const mostLabels = 500;
export const mostColumns = 4;
/** Smaller figures, in steps of their column, add up by chance. */
const leastSteps = 30;

function addsUp(own: Member, others: readonly Member[], place: number): boolean {
  const { sum, terms, min, max } = own.columns[place]!;
  const rest = others.map(({ columns }) => columns[place]!).filter((column) => column.terms > 0);
  if (terms < 2 || min === max || rest.length < 2) return false;
  const step = Math.min(...rest.map((column) => column.step));
  const gap = Math.abs(sum - rest.reduce((sofar, column) => sofar + column.sum, 0));
  // The rows may have been rounded after they were added up.
  const slack = Math.min(step * Math.sqrt(terms * rest.length), Math.abs(sum) * 1e-5);
  return Math.abs(sum) / terms >= leastSteps * step && gap <= slack;
}

export class MemberTotals {
  /** By a column's place. One with too many labels is given up. */
  readonly #labels: Map<number, Map<GridCell, Member>>;

  constructor({ textPlaces }: Figures) {
    this.#labels = new Map(textPlaces.slice(0, mostColumns).map((at) => [at, new Map()]));
  }

  add(row: GridRow, values: readonly number[]): void {
    for (const [at, members] of this.#labels) {
      const label = row[at] ?? null;
      let member = members.get(label);
      if (!member) {
        member = { rows: 0, columns: values.slice(0, mostColumns).map(() => new ColumnFigures()) };
        if (members.set(label, member).size > mostLabels) this.#labels.delete(at);
      }
      member.rows++;
      member.columns.forEach((column, place) => column.add(values[place]!));
    }
  }

  /** Without a word for it, such a label is only likely a total: in a ledger, the bank balances all other accounts. */
  found(): MemberTotal[] {
    return [...this.#labels].flatMap(([at, members]) => {
      const most = [...members.values()].map(({ rows }) => rows).sort((a, b) => b - a)[1] ?? 0;
      return [...members].flatMap(([label, own]): MemberTotal[] => {
        const others = [...members.values()].filter((other) => other !== own);
        if (own.rows > most || !own.columns.some((_, place) => addsUp(own, others, place))) return [];
        return [{ at, label, verdict: mayLabelTotal(label, true) ? 'proven' : 'likely' }];
      });
    });
  }
}
