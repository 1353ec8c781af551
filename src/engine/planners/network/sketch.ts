/**
 * A sketch is what the built-in planner decides: the question's meaning, with no joins, aliases or SQL types.
 * Code turns it into a plan.
 */

/** A column, a measure or filter of the catalog (by its name) or, with no `column`, the rows of a table. */
export interface Target {
  readonly table: string;
  readonly column?: string;
  /**
   * The key column that leads to `table`, where it matters: one of two keys to that table, or a key from the
   * table to itself, which then means "the row that this key points at".
   */
  readonly via?: { readonly table: string; readonly column: string };
}

export const aggregates = ['none', 'count', 'count-distinct', 'sum', 'avg', 'min', 'max', 'median'] as const;
export const grains = ['none', 'year', 'quarter', 'month', 'week', 'day', 'weekday', 'hour'] as const;
export const arithmetic = ['+', '-', '*', '/'] as const;

/** With no aggregate, the rows of a table stand for what names them, or for all columns where `whole` is set. */
export interface Term {
  readonly target: Target;
  /** The average of a table's rows is that of their count in each of the block's groups. */
  readonly aggregate?: (typeof aggregates)[number];
  /** For a date column. */
  readonly grain?: (typeof grains)[number];
  readonly whole?: boolean;
  /** Arithmetic with a second column, inside the aggregate. One date less another gives days. */
  readonly combine?: { readonly op: (typeof arithmetic)[number]; readonly target: Target };
  /**
   * For a count or sum among the outputs: give it as a percentage. With a grouping and no `part` conditions, of
   * the total of all groups; otherwise, of the rows that meet the `part` conditions among all that are kept.
   */
  readonly share?: boolean;
}

/** A value is the index of a question word that it covers; the links say which value that is. */
export type Operand =
  | { readonly kind: 'word'; readonly at: number }
  | { readonly kind: 'column'; readonly target: Target }
  | { readonly kind: 'block'; readonly block: Block };

/**
 * On a date, `=` means within the period, `>` after all of it and `<` before all of it.
 * `true` and `false` test a yes-or-no column, or a filter of the catalog.
 * `has` and `lacks` take a table's rows as their term and a block with no outputs as their operand: the row has
 * some, or no, related row of the block's subject that meets the block's conditions.
 */
export const operators = [
  '=',
  '<>',
  '>',
  '>=',
  '<',
  '<=',
  'between',
  'contains',
  'not-contains',
  'starts',
  'ends',
  'null',
  'not-null',
  'true',
  'false',
  'in',
  'not-in',
  'has',
  'lacks',
] as const;
export type Operator = (typeof operators)[number];

/** One whose term has an aggregate tests the groups. */
export interface Condition {
  /** How it attaches to the condition before. `or` binds tighter, as in speech: "red or blue, and large". */
  readonly connective?: 'and' | 'or';
  readonly term: Term;
  readonly op: Operator;
  readonly operands: readonly Operand[];
  /** It picks the part of a `share`, and drops no rows. */
  readonly part?: boolean;
}

export interface Block {
  /** The table that the question is about. Tables that terms name are joined to it. */
  readonly subject: string;
  readonly outputs: readonly Term[];
  readonly distinct?: boolean;
  readonly conditions?: readonly Condition[];
  /** Grouping by the rows of a table means one group for each row. */
  readonly groups?: readonly Term[];
  readonly order?: readonly { readonly term: Term; readonly descending: boolean }[];
  /** `one` for a superlative, or the index of the question word that gives the number or the place ("second"). */
  readonly limit?: 'one' | number;
  /** The limit holds within each value of this term. */
  readonly per?: Term;
  /** Tables that the rows must have a match in, though no term names them. */
  readonly requires?: readonly string[];
  readonly then?: { readonly op: 'union' | 'intersect' | 'except'; readonly block: Block };
}

export type Sketch =
  | { readonly kind: 'query'; readonly block: Block }
  /** The data has nothing for the question word at `at`. */
  | { readonly kind: 'missing'; readonly at: number };
