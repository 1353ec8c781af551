/** One row of the function table. */
import type { Scalar, ValueType } from '../schema.ts';

export const dialectNames = ['sqlite', 'duckdb', 'postgres', 'redshift', 'bigquery'] as const;
export type DialectName = (typeof dialectNames)[number];

/**
 * What an argument is converted to where types are strict. The `common` ones share one type. A `modifier` is
 * SQLite's, such as `'+1 day'`, a `format` is `strftime`'s, and a `unit` is a literal such as `'month'`.
 */
export type Parameter =
  'any' | 'common' | 'number' | 'integer' | 'text' | 'moment' | 'modifier' | 'format' | 'unit';

/** For each argument, its value when it is a literal. */
export type Arguments = readonly (Scalar | undefined)[];

/**
 * A template: `$1` is an argument, `$*` is all of them, and `$over` is where an aggregate's filter and window go when
 * that is not the end. A list has one for each number of arguments. Null says that the dialect lacks the function.
 */
export type Spelling = string | readonly string[] | null | ((args: Arguments) => string | null);

export interface FunctionEntry {
  readonly takes: readonly Parameter[];
  /** Whether a `moment` that is a date is taken as it is, which spares a cast of each row. */
  readonly takesDates?: boolean;
  /** How many arguments are needed, when not all. */
  readonly least?: number;
  /** Whether the last argument may repeat. */
  readonly repeats?: boolean;
  /** `first` is the first argument's type, and `number` is that as an integer or a real. */
  readonly returns: ValueType | 'first' | 'number' | 'common';
  /** Templates, as for a spelling. */
  readonly english: string | readonly string[];
  /** Other names that SQL has for it. */
  readonly aliases?: readonly string[];
  /** Where the spelling is not `NAME($*)`. Redshift follows PostgreSQL, and all follow `standard`, unless listed. */
  readonly sql?: Partial<Record<DialectName | 'standard', Spelling>>;
}

/** `$1`, `$2` and so on, one for each argument. */
export function slots(args: Arguments): string[] {
  return args.map((_, index) => `$${index + 1}`);
}
