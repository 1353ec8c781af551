/** What is known about the open data. Plain values, so that a catalog crosses workers and can be stored. */
import type { Expr, Scalar, ValueType } from '../sql/plan/schema.ts';

export interface ColumnId {
  readonly table: string;
  readonly column: string;
}

/** How dates that are not ISO text are written. */
export interface DateForm {
  readonly order: readonly ('year' | 'month' | 'day')[];
  readonly mark: string;
  readonly padded: boolean;
  /** Absent where they have no time of day. */
  readonly clock?: 12 | 24;
}

/** How a cell that holds several values is written. */
export interface ListForm {
  readonly mark: string;
  /** The brackets around it, or empty texts. */
  readonly open: string;
  readonly close: string;
  /** All that were seen, where they are few. */
  readonly items?: readonly string[];
}

export interface ColumnProfile {
  /** Whether the figures come from a sample of the rows. */
  readonly sampled: boolean;
  /** From 0 to 1. */
  readonly nullShare: number;
  /** Counts are estimates for the whole table when `sampled`. */
  readonly distinct: number;
  /** Whether two of the rows that were read share a value. */
  readonly repeats?: boolean;
  readonly min: Scalar;
  readonly max: Scalar;
  /** The commonest values, commonest first. */
  readonly frequent: readonly { readonly value: Scalar; readonly count: number }[];
  /** What the values of a text column really are, when nearly all agree. Dates are ISO text. */
  readonly textHolds?: 'number' | 'date' | 'timestamp';
  /** With it, `min` and `max` are ISO days. */
  readonly dateForm?: DateForm;
  /** In a column of numbers, the text that is none, such as `N/A` or the empty string. */
  readonly strays?: readonly string[];
  /** In a column of numbers, the marks that some are written with, such as `$` and `,`. */
  readonly marks?: readonly string[];
  /** A value that may stand for all the others together, such as `World` or `All ages`. */
  readonly whole?: string;
  readonly list?: ListForm;
  /** A run of nines, far from all other values, that may stand for "not known". */
  readonly placeholder?: number;
  /** Whether some text starts or ends with spaces. */
  readonly padded?: boolean;
}

/** What a person, or a schema source, said about a table or column. */
export interface Annotations {
  readonly description?: string;
  readonly synonyms?: readonly string[];
  /** Planners do not see it. */
  readonly hidden?: boolean;
}

export const roles = ['identifier', 'category', 'flag', 'date', 'amount', 'level', 'total', 'text'] as const;
/** An `amount` adds up, a `level` such as a price or an age does not, and a `total` adds up its sibling columns. */
export type Role = (typeof roles)[number];

export interface Column extends Annotations {
  readonly name: string;
  /** `date` and `timestamp` also cover SQLite columns that are declared so and hold ISO text. */
  readonly type: ValueType;
  /** As the file spells it. */
  readonly declaredType: string;
  /** Whether a timestamp is BigQuery's TIMESTAMP and not its DATETIME, where a schema source says. */
  readonly zoned?: boolean;
  readonly nullable: boolean;
  /** The currency or percent sign that its file writes its numbers with. */
  readonly sign?: string;
  readonly profile?: ColumnProfile;
  /** What a schema source says that it may hold, where there are no rows to tell. */
  readonly values?: readonly string[];
  /** Set by a person, or proved by the rows. `roleOf` infers the others. */
  readonly role?: Role;
  /** The column of the entity that it describes: an order's freight stands on each line of that order. */
  readonly per?: string;
}

export interface Table extends Annotations {
  readonly name: string;
  /** How the warehouse names it, where that is more than `name`: `['analytics', 'orders']`. */
  readonly path?: readonly string[];
  readonly kind: 'table' | 'view';
  readonly columns: readonly Column[];
  readonly primaryKey: readonly string[];
  readonly rowCount?: number;
}

export interface KeyEnd {
  readonly table: string;
  readonly columns: readonly string[];
}

/** `from` holds the key that points at `to`. */
export interface JoinEdge {
  readonly from: KeyEnd;
  readonly to: KeyEnd;
  readonly origin: 'user' | 'foreign-key' | 'inferred';
  readonly cardinality: 'many-to-one' | 'one-to-one' | 'many-to-many';
  /** For an inferred join, the share of `from` values that were found in `to`. */
  readonly overlap?: number;
}

interface Named {
  readonly name: string;
  readonly synonyms?: readonly string[];
  readonly description?: string;
}

/**
 * A name for a number or a condition on `table`, whose columns `expr` names with their tables as sources.
 * A measure with no aggregate in it is a value of each row, and adds up unless the question says otherwise.
 */
export interface Formula extends Named {
  readonly kind: 'measure' | 'filter';
  readonly table: string;
  readonly expr: Expr;
  /** `derived` ones follow from the schema, such as price times quantity. A `source` is a schema source. */
  readonly origin: 'user' | 'source' | 'derived';
}

export type Definition = Formula | (Named & { readonly kind: 'term'; readonly description: string });

export interface Catalog {
  readonly tables: readonly Table[];
  readonly joins: readonly JoinEdge[];
  readonly definitions: readonly Definition[];
  readonly instructions?: string;
}
