/**
 * Finds the rows that add up the rows above them. The evidence is weighed in bits: how unlikely the arithmetic is by
 * chance, plus what sets the row apart from data, less what makes it look like data.
 */
import { isTyped } from './column-tally.ts';
import { ColumnFigures, combinedBits, type Figures, type Sum } from './figures.ts';
import { isBlank, rowsOf, type Grid, type GridCell, type GridRow } from './grid.ts';
import { isTotal, mayBeTotal, mayLabelTotal, soundsLikeTotal } from './total-labels.ts';

/** A `likely` total is left out and a `possible` one is kept, each in doubt. */
export type Verdict = 'proven' | 'likely' | 'possible';

export interface Body {
  readonly grid: Grid;
  readonly labels: readonly string[];
  readonly figures: Figures;
  /** Its first row, and the one after its last. */
  readonly from: number;
  readonly to: number;
}

/** The sums of the data up to a row at which a group may start. */
interface Start {
  readonly rows: number;
  readonly sums: readonly Sum[];
}

interface Match {
  readonly bits: number;
  readonly rows: number;
  readonly columns: number;
  readonly start?: Start;
}

const bitsFor = {
  plainLabel: 8,
  label: 5,
  gap: 5,
  noLabel: 5,
  namesGroup: 4,
  sameShape: 4,
  sameLabel: 4,
  afterTotal: 4,
  soundsLike: 3,
  closesGroup: 2,
  noFigure: 1,
  oneRow: -3,
  farStart: -2,
  ownRate: -1,
  ownFigure: -2,
  ownText: -3,
};
/** The end of a table is where totals are expected, so less is needed there. */
const needed = { atEnd: { proven: 8, doubt: 5 }, inside: { proven: 11, doubt: 9 }, datedDoubt: 15 };
const lastRows = 8;
const totalsKept = 5;
const mostStarts = 300;
const longestLookAhead = 2_000;

function shapeOf(row: GridRow, width: number): string {
  return Array.from({ length: width }, (_, at) => ((row[at] ?? null) === null ? 0 : 1)).join('');
}

export class TotalFinder {
  readonly #body: Body;
  readonly #columns: readonly ColumnFigures[];
  readonly #textPlaces: readonly number[];
  readonly #starts: Start[];
  /** Columns in which some row of data has no value. */
  readonly #hasGaps: boolean[];
  #hasUnlabelled = false;
  #rows = 0;
  #previous: GridRow = [];
  #lastValues: readonly (readonly number[])[] = [[], []];
  /** The rows that share the last label of the first column. */
  #run: { readonly label: unknown; readonly start: Start } | undefined;
  readonly #totalShapes = new Set<string>();
  readonly #totalLabels = new Set<GridCell>();
  #hasTotals = false;
  /** Totals that only their figures tell from data. */
  #hasPlainTotals = false;
  #isAfterGrandTotal = false;
  /** The figures of the last few totals, and whether the row above was one, or was worked out from them. */
  #lastTotals: readonly (readonly number[])[] = [];
  #above: 'data' | 'total' | 'result' = 'data';
  #totalsInRow = 0;

  constructor(body: Body) {
    this.#body = body;
    this.#columns = body.figures.places.map(() => new ColumnFigures());
    this.#textPlaces = body.figures.textPlaces;
    this.#hasGaps = body.labels.map(() => false);
    this.#starts = [this.#here()];
  }

  /** A blank row or a heading: a group may start after it. */
  pause(): void {
    if (this.#starts.at(-1)!.rows < this.#rows) this.#starts.push(this.#here());
    if (this.#starts.length > 2 * mostStarts) this.#starts.splice(1, mostStarts);
  }

  /** Takes the rows in order. Gives nothing for a row of data. */
  judge(row: GridRow, values: readonly number[], index: number, isFormula: boolean): Verdict | undefined {
    if (this.#columns.length === 0) return isFormula ? 'proven' : undefined;
    const hints = this.#rows > 0 ? this.#hints(row) : 0;
    const isNearEnd = index >= this.#body.to - lastRows;
    const match = this.#sum(row, values, hints > 0 || isNearEnd || isFormula);
    let verdict = match && this.#verdictOnSum(row, index, match, hints);
    if (verdict !== 'proven' && (isNearEnd || this.#isAfterGrandTotal))
      verdict = this.#verdictOnSummary(row, values, index) ?? verdict;
    const asResult = verdict === 'proven' ? undefined : this.#verdictOnResult(row, values, index);
    verdict = isFormula
      ? 'proven'
      : (asResult ?? verdict ?? (this.#isDatedSum(values, index) ? 'possible' : undefined));
    if (verdict === 'proven' || verdict === 'likely') {
      this.#addTotal(row, match);
      this.#lastTotals = [values, ...this.#lastTotals.slice(0, totalsKept - 1)];
      this.#above = asResult ? 'result' : 'total';
    } else this.#addData(row, values);
    return verdict;
  }

  #here(): Start {
    return { rows: this.#rows, sums: this.#columns.map(({ sum, terms }) => ({ sum, terms })) };
  }

  #addData(row: GridRow, values: readonly number[]): void {
    const label = row[this.#textPlaces[0] ?? -1] ?? null;
    if (label !== null && label !== this.#run?.label) this.#run = { label, start: this.#here() };
    this.#columns.forEach((column, at) => column.add(values[at]!));
    for (let at = 0; at < this.#hasGaps.length; at++) this.#hasGaps[at] ||= (row[at] ?? null) === null;
    this.#hasUnlabelled ||= label === null && this.#isUnlabelled(row);
    this.#rows++;
    this.#previous = row;
    this.#lastValues = [values, this.#lastValues[0]!];
    this.#isAfterGrandTotal = false;
    this.#above = 'data';
    this.#totalsInRow = 0;
  }

  #addTotal(row: GridRow, match: Match | undefined): void {
    const level = match?.start ? this.#starts.indexOf(match.start) : -1;
    if (level >= 0) this.#starts.length = level + 1;
    this.pause();
    this.#hasTotals = true;
    this.#totalsInRow++;
    this.#isAfterGrandTotal ||= !match || match.rows === this.#rows;
    if (this.#gapBits(row) > 0) this.#totalShapes.add(shapeOf(row, this.#hasGaps.length));
    for (const label of this.#ownLabels(row)) this.#totalLabels.add(label);
  }

  /** The text that it does not share with the row above. */
  #ownLabels(row: GridRow): GridCell[] {
    return this.#textPlaces.flatMap((at) => (row[at] === this.#previous[at] ? [] : (row[at] ?? [])));
  }

  #isUnlabelled(row: GridRow): boolean {
    return this.#textPlaces.every((at) => (row[at] ?? null) === null);
  }

  #gapBits(row: GridRow): number {
    const isNewGap = (at: number): boolean => !this.#hasGaps[at] && (row[at] ?? null) === null;
    const gap = this.#textPlaces.some(isNewGap)
      ? bitsFor.gap
      : this.#body.figures.places.some(isNewGap)
        ? bitsFor.noFigure
        : 0;
    return gap + (!this.#hasUnlabelled && this.#isUnlabelled(row) ? bitsFor.noLabel : 0);
  }

  /** What sets the row apart from the data above it. */
  #hints(row: GridRow): number {
    let bits = this.#gapBits(row);
    if (bits > 0 && this.#totalShapes.has(shapeOf(row, this.#hasGaps.length))) bits += bitsFor.sameShape;
    if (mayBeTotal(row))
      bits +=
        row.some((cell) => mayLabelTotal(cell, false)) || isTotal(row) ? bitsFor.plainLabel : bitsFor.label;
    else if (this.#hasTotals && this.#ownLabels(row).some((label) => this.#totalLabels.has(label)))
      bits += bitsFor.sameLabel;
    const [label, group] = [row[this.#textPlaces[0] ?? -1], String(this.#run?.label)];
    if (typeof label === 'string' && label.length > group.length && ` ${label} `.includes(` ${group} `))
      bits += bitsFor.namesGroup;
    return bits;
  }

  #soundsLikeTotal(row: GridRow): boolean {
    const { labels } = this.#body;
    return this.#textPlaces.some(
      (at) => soundsLikeTotal(row[at], labels[at]!) && !soundsLikeTotal(this.#previous[at], labels[at]!),
    );
  }

  /** As 1, 2, 3 do, or 4, 8, 16. */
  #continuesSeries(values: readonly number[], at: number): boolean {
    const [value, last, before] = [values[at], this.#lastValues[0]![at]!, this.#lastValues[1]![at]!];
    return (
      (value === last + 1 && value === before + 2) ||
      (this.#rows > 3 && value === 2 * last && value === 4 * before)
    );
  }

  /** The cells that `matched` leaves unexplained count against a total. A date, a time or a serial number of its own rules it out. */
  #against(row: GridRow, values: readonly number[], matched: readonly (number | undefined)[]): number {
    if (isTotal(row)) return 0;
    // A file's trailer counts its rows.
    const own = this.#ownLabels(row).filter((label) => String(label) !== String(this.#rows));
    const others = [...values.keys()].filter(
      (at) => matched[at] === undefined && values[at] && values[at] !== this.#lastValues[0]![at],
    );
    const isOwnTime = (at: number): boolean =>
      this.#body.figures.areClocks[at]! && this.#gapBits(row) < bitsFor.gap;
    const isOwnRow =
      own.some(isTyped) || others.some((at) => this.#continuesSeries(values, at) || isOwnTime(at));
    if (isOwnRow && !mayBeTotal(row)) return -Infinity;
    // A total of a rate or a price is some mean of its rows.
    const isBetween = (at: number): boolean =>
      values[at]! > this.#columns[at]!.min && values[at]! < this.#columns[at]!.max;
    const figures = others
      .slice(0, 3)
      .reduce((bits, at) => bits + (isBetween(at) ? bitsFor.ownRate : bitsFor.ownFigure), 0);
    return Math.max(own.length - 1, 0) * bitsFor.ownText + figures;
  }

  /** The group of rows above that this one adds up best. */
  #sum(row: GridRow, values: readonly number[], isWorthSearch: boolean): Match | undefined {
    const near = [this.#starts.at(-1)!, this.#starts[0]!];
    const starts = isWorthSearch ? [...near, this.#run?.start ?? near[0]!, ...this.#starts] : near;
    const isPlain = isWorthSearch && isTotal(row);
    let best: Match | undefined;
    for (const [tried, start] of starts.entries()) {
      if (tried === 1 && start === near[0]) continue;
      const matched = this.#columns.map((column, at) => {
        const { sum, terms } = start.sums[at]!;
        const group = { sum: column.sum - sum, terms: column.terms - terms };
        const bits = column.bitsForSum(values[at]!, group);
        if (bits !== undefined) return this.#continuesSeries(values, at) ? 0 : bits;
        // Under a plain "Total", the rows may have been rounded coarsely.
        const isClose = isPlain && group.terms > 1 && Math.abs(values[at]! / group.sum - 1) <= 0.02;
        return isClose ? 3 : undefined;
      });
      const proof = combinedBits(matched);
      const onlyCountsOn = proof === 0 && values.some((_, at) => this.#continuesSeries(values, at));
      if (proof === undefined || (onlyCountsOn && !mayBeTotal(row))) continue;
      const rows = this.#rows - start.rows;
      const bits =
        proof +
        this.#against(row, values, matched) +
        (rows === 1 ? bitsFor.oneRow : 0) +
        (tried > 2 ? bitsFor.farStart : 0) +
        (rows > 1 && start.rows === this.#run?.start.rows ? bitsFor.closesGroup : 0);
      if (bits > (best?.bits ?? -Infinity))
        best = { bits, rows, start, columns: matched.filter(Boolean).length };
    }
    return best;
  }

  #verdictOnSum(row: GridRow, index: number, match: Match, hints: number): Verdict | undefined {
    const isHinted = hints > 0 || this.#soundsLikeTotal(row);
    let bits = match.bits + (hints || (isHinted ? bitsFor.soundsLike : 0));
    if (this.#hasTotals) bits += bitsFor.afterTotal;
    if (
      index === this.#body.to - 1 ||
      (bits >= needed.atEnd.doubt && this.#isSummaryNext(index, match, bits))
    ) {
      const { proven, doubt } = needed.atEnd;
      const isLong = match.rows > 2;
      if (bits >= proven + (isLong || isHinted ? 0 : 4)) return 'proven';
      const isWide = isLong || match.columns > 1;
      if (bits >= doubt + (isWide ? 0 : 1)) return isWide ? 'likely' : 'possible';
      return undefined;
    }
    // Where the other totals are set apart, a row that is not adds up by chance.
    if (this.#hasTotals && !isHinted && !this.#hasPlainTotals) return undefined;
    const next = bits >= 2 && !this.#hasTotals ? this.#nextGroup(row, index, isHinted) : 0;
    // With nothing to set it apart, one row is no proof: a payment may settle the invoices above it.
    const isBacked = isHinted || next > 0 || this.#hasTotals;
    const { proven, doubt } = needed.inside;
    if (bits + next >= proven && isBacked) {
      this.#hasPlainTotals ||= !isHinted;
      return 'proven';
    }
    return bits + next >= doubt + (isBacked ? 0 : 3) ? 'possible' : undefined;
  }

  /** The evidence that the rows after this one also end in their sum. */
  #nextGroup(row: GridRow, index: number, isHinted: boolean): number {
    const { grid, figures, labels, to } = this.#body;
    const group = this.#columns.map(() => new ColumnFigures());
    const shape = shapeOf(row, labels.length);
    for (let at = index + 1; at < Math.min(to, index + longestLookAhead); at++) {
      const other = grid.at(at);
      const values = figures.of(other);
      const matched = group.map((column, place) => column.bitsForSum(values[place]!, column));
      const bits = combinedBits(matched);
      const isAlike = bits !== undefined && shapeOf(other, labels.length) === shape;
      if (isAlike && (bits > 0 || isHinted)) {
        if (isHinted) return Math.min(bits, 8) + bitsFor.afterTotal;
        const sharesLabel = this.#textPlaces.some(
          (place) =>
            row[place] === other[place] &&
            row[place] !== this.#previous[place] &&
            row[place] !== grid.at(at - 1)[place],
        );
        if (sharesLabel) return Math.min(bits, 8) + bitsFor.sameLabel;
        // Every row on the way had its chance to add up.
        const others = values.filter((value, place) => value && matched[place] === undefined).length;
        return Math.max(Math.min(bits - Math.log2(at - index) + others * bitsFor.ownFigure, 8), 0);
      }
      group.forEach((column, place) => column.add(values[place]!));
    }
    return 0;
  }

  #isSummary(values: readonly number[]): boolean {
    return this.#columns.some(
      (column, at) =>
        column.bitsForMean(values[at]!) !== undefined ||
        [column.min, column.max, column.count].includes(values[at]!) ||
        column.isStatistic(values[at]!),
    );
  }

  /** One row in a few may be a figure that we do not work out, such as a percentile. */
  #isSummaryBelow(index: number): boolean {
    const { grid, figures, to } = this.#body;
    const below = rowsOf(grid, index + 1, to).filter((row) => !isBlank(row));
    const others = below.filter((row) => !this.#isSummary(figures.of(row)));
    return others.length <= (below.length + this.#totalsInRow) / 3;
  }

  /** With a date of its own, the last row may be the month's balance or the payment that settles it. */
  #isDatedSum(values: readonly number[], index: number): boolean {
    if (index !== this.#body.to - 1 || this.#rows < 3) return false;
    const matched = this.#columns.map((column, at) =>
      Math.abs(values[at]! - column.sum) < column.step / 2
        ? column.bitsForSum(values[at]!, column)
        : undefined,
    );
    return (combinedBits(matched) ?? 0) >= needed.datedDoubt;
  }

  /** Whether only rows such as the mean or the largest follow a sum of all the rows. */
  #isSummaryNext(index: number, { rows }: Match, bits: number): boolean {
    const { grid, figures, to } = this.#body;
    if (rows < Math.max(this.#rows, 3) || index < to - lastRows || !this.#isSummaryBelow(index)) return false;
    // Rows of data often repeat the smallest or the largest value.
    const next = figures.of(grid.at(index + 1));
    return (
      bits > needed.inside.doubt ||
      this.#columns.some((column, at) => column.bitsForMean(next[at]!) !== undefined)
    );
  }

  /** A row that closes a section with the sum or difference of two totals, as a net income does. */
  #verdictOnResult(row: GridRow, values: readonly number[], index: number): Verdict | undefined {
    const { grid, figures, to } = this.#body;
    if (this.#above === 'data' || (index < to - 2 && figures.of(grid.at(index + 1)).some(Boolean)))
      return undefined;
    const [last = [], ...earlier] = this.#lastTotals;
    const results = earlier.flatMap((other) =>
      [1, -1].map((sign) => other.map((value, at) => value + sign * last[at]!)),
    );
    if (this.#above === 'result') results.push([...last]);
    const proofs = results.map((result) => {
      const matched = this.#columns.map((column, at) =>
        column.bitsForSum(values[at]!, { sum: result[at]!, terms: 2 }),
      );
      return (combinedBits(matched) ?? -Infinity) + this.#against(row, values, matched);
    });
    const bits = Math.max(...proofs) - Math.log2(results.length) + bitsFor.afterTotal;
    return bits >= needed.atEnd.proven ? 'proven' : bits >= needed.atEnd.doubt ? 'likely' : undefined;
  }

  /** A mean of all the rows, or after a total their smallest, largest or count. */
  #verdictOnSummary(row: GridRow, values: readonly number[], index: number): Verdict | undefined {
    const matched = this.#columns.map((column, at) => column.bitsForMean(values[at]!));
    const against = this.#against(row, values, matched);
    const isAtEnd = index >= this.#body.to - lastRows;
    const isUnderTotal =
      this.#isAfterGrandTotal && isAtEnd && against > -Infinity && this.#ownLabels(row).length < 2;
    if (isUnderTotal && this.#isSummary(values) && this.#isSummaryBelow(index)) {
      const isSetApart = this.#gapBits(row) > 0 || combinedBits(matched) !== undefined;
      return isSetApart ? 'proven' : 'likely';
    }
    // Tax or postage under an invoice's subtotal is no line of it, and nor is one more row of a long summary.
    if (isUnderTotal && (this.#gapBits(row) >= bitsFor.gap || this.#totalsInRow > 2)) return 'likely';
    const bits = (combinedBits(matched) ?? -Infinity) + against + this.#gapBits(row);
    const isLast = index === this.#body.to - 1;
    const isSetApart =
      this.#gapBits(row) > 0 ||
      this.#columns.some((column, at) => matched[at] && column.isFinerThanRows(values[at]!));
    if (isSetApart && bits >= needed.atEnd.proven + (isLast ? 0 : 1)) return 'proven';
    return isLast && bits >= needed.atEnd.doubt + (isSetApart ? 1 : 4) ? 'possible' : undefined;
  }
}
