/** One column while its type is being decided, and the plans that every kind of column shares. */
import { listNames } from '../names.ts';
import type { ColumnSettings, TableSettings } from '../settings.ts';
import { formats, meansMissing, type ColumnTally, type Fit } from './column-tally.ts';
import type { DateOrder } from './dates.ts';
import type { GridCell } from './grid.ts';
import type { DecimalMark } from './numbers.ts';
import type { Choices, Remark } from './remark.ts';

export interface ColumnPlan {
  readonly name: string;
  readonly type: string;
  /** The currency or percent sign that its numbers are read without. */
  readonly sign?: string;
  /** The words that stand for NULL in it. */
  readonly missingWords: readonly string[];
  read(cell: GridCell): string | null;
  /** Set where the type is our own guess, so that a cell which it empties puts the column in doubt. */
  readonly ifEmptied?: Choices;
}

export interface Conventions {
  readonly decimal: DecimalMark;
  readonly dateOrder: DateOrder;
}

export interface ColumnOptions {
  readonly settings: TableSettings;
  /** The decimal mark that the kind of file speaks for, if any. */
  readonly likelyDecimal: DecimalMark | undefined;
  /** True where the file has its own NULL, so that text is never taken for one. */
  readonly exactText: boolean;
  readonly isSheet: boolean;
}

interface Saying extends Pick<Remark, 'choices' | 'unlessComputed' | 'onlyIf'> {
  readonly isDoubt?: boolean;
  /** Columns with the same key are named in one remark. By default, those of which the same is said. */
  readonly key?: string;
}

export interface ColumnReading extends ColumnOptions {
  readonly name: string;
  readonly tally: ColumnTally;
  readonly isFirst: boolean;
  readonly own: ColumnSettings;
  readonly conventions: Conventions;
  /** What the settings or the table's other columns prove. */
  readonly known: Partial<Conventions>;
  remark(kind: string, say: (names: string) => string, saying?: Saying): void;
}

function announced({ remark }: ColumnReading, found: readonly string[]): readonly string[] {
  const shown = found.filter((word) => word.trim() !== '').sort();
  if (shown.length > 0) remark('read-as', (names) => `${listNames(shown)} is read as empty in ${names}.`);
  return found;
}

export function textPlan(column: ColumnReading, isExact = column.exactText): ColumnPlan {
  const found = isExact ? [] : [...column.tally.missingWords].filter((word) => meansMissing(word, 'text'));
  const read = (cell: GridCell): string | null =>
    cell === null || found.includes(cell as string) ? null : String(cell);
  return { name: column.name, type: 'VARCHAR', missingWords: announced(column, found), read };
}

export function typedPlan(
  column: ColumnReading,
  type: string,
  read: (cell: NonNullable<GridCell>) => string | undefined,
): ColumnPlan {
  return {
    name: column.name,
    type,
    missingWords: announced(column, [...column.tally.missingWords]),
    read: (cell) => (cell === null ? null : (read(cell) ?? null)),
  };
}

export function readerOf({
  format,
}: Pick<Fit, 'format'>): (cell: NonNullable<GridCell>) => string | undefined {
  const read = formats[format];
  return (cell) => read(cell)?.value;
}
