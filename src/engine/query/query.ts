/** Query: what a question means, with no joins, aliases or SQL. docs/query.md gives the meaning of each node. */
import type { ColumnId } from '../catalog/catalog.ts';
import type { Scalar, TimeUnit } from '../sql/plan/schema.ts';

export const aggregates = ['sum', 'avg', 'min', 'max', 'median', 'deviation', 'distinct'] as const;
export const periodUnits = ['year', 'quarter', 'month', 'week', 'day'] as const;
export const cycleParts = ['weekday', 'hour', 'day', 'month', 'quarter'] as const;
export const durationUnits = ['minute', 'hour', 'day', 'week', 'month', 'year'] as const;
export const comparisons = ['=', '<>', '>', '>=', '<', '<='] as const;
export const operators = ['+', '-', '*', '/'] as const;
export const patterns = ['contains', 'starts', 'ends'] as const;
export const setOperators = ['union', 'intersect', 'except'] as const;

export type PeriodUnit = (typeof periodUnits)[number];

/** A table, and the key that leads to it where there is a choice. */
export interface Place {
  readonly table: string;
  readonly via?: ColumnId;
}

interface Unary {
  readonly of: Expr;
}

interface Binary {
  readonly left: Expr;
  readonly right: Expr;
}

interface Nodes {
  column: Place & { readonly column: string };
  rows: Place & { readonly whole?: boolean };
  /** A measure or filter of the catalog, by its name and home table. */
  named: Place & { readonly name: string };
  /** Counts from 1, through the last summary's measures and then its calculations. */
  figure: { readonly n: number };

  /** With `whole`, the text holds the digits of a number too large for a double. */
  literal: { readonly value: Scalar; readonly whole?: boolean };
  /** From `start` up to, but not including, `end`. */
  dates: { readonly start: string; readonly end: string };
  /** Units from the reference time: from the start of its period, or with `moving` from the moment itself. */
  relative: {
    readonly unit: TimeUnit;
    readonly start: number;
    readonly end: number;
    readonly moving?: boolean;
  };
  now: object;

  arithmetic: Binary & { readonly op: (typeof operators)[number] };
  /** From `left` to `right`. */
  duration: Binary & { readonly unit: (typeof durationUnits)[number] };
  overall: Unary & { readonly within: readonly Expr[] };
  one: { readonly query: Query };

  period: Unary & { readonly unit: PeriodUnit };
  cycle: Unary & { readonly part: (typeof cycleParts)[number] };
  /** One number is a width, and several are edges. */
  bins: Unary & { readonly edges: readonly number[] };

  /** With no `of`, the rows of the summary before. */
  count: { readonly of?: Expr };
  aggregate: Unary & { readonly fn: (typeof aggregates)[number] };
  percentile: Unary & { readonly percent: number };
  correlation: Binary;
  where: Unary & { readonly test: Expr };
  rate: Unary & { readonly test: Expr };

  share: Unary & { readonly within: readonly Expr[] };
  /** With no `lag`, against the period before. */
  change: Unary & { readonly as: 'amount' | 'percent' | 'previous'; readonly lag?: PeriodUnit };
  growth: Binary;
  running: Unary;
  rolling: Unary & { readonly fn: 'sum' | 'avg'; readonly periods: number };
  rank: Order & { readonly within: readonly Expr[] };

  compare: Binary & { readonly op: (typeof comparisons)[number] };
  between: Unary & { readonly low: Expr; readonly high: Expr };
  in: Unary & { readonly values: readonly Expr[] };
  among: Unary & { readonly query: Query };
  like: Unary & { readonly how: (typeof patterns)[number]; readonly text: string };
  empty: Unary;
  yes: Unary;
  has: Unary & { readonly test?: Expr };
  not: Unary;
  and: { readonly parts: readonly Expr[] };
  or: { readonly parts: readonly Expr[] };
}

export type Kind = keyof Nodes;
export type Node<Of extends Kind> = { [Each in Of]: { readonly kind: Each } & Nodes[Each] }[Of];
export type Expr = { [Each in Kind]: { readonly kind: Each } & Nodes[Each] }[Kind];
export type Field = Node<'column' | 'rows' | 'named'>;

export interface Order {
  readonly of: Expr;
  readonly down?: boolean;
}

export type Stage =
  | { readonly kind: 'keep'; readonly test: Expr }
  | { readonly kind: 'summarise'; readonly measures: readonly Expr[]; readonly by: readonly Expr[] }
  | { readonly kind: 'derive'; readonly of: Expr }
  | {
      readonly kind: 'top';
      readonly count: number;
      readonly order: readonly Order[];
      readonly skip?: number;
      readonly within: readonly Expr[];
    }
  | { readonly kind: 'sort'; readonly order: readonly Order[] }
  | { readonly kind: 'show'; readonly values: readonly Expr[]; readonly distinct?: boolean };

export type StageOf<Of extends Stage['kind']> = Extract<Stage, { kind: Of }>;

export interface Pipeline {
  readonly kind: 'pipeline';
  readonly table: string;
  readonly stages: readonly Stage[];
}

export type Query =
  | Pipeline
  | {
      readonly kind: 'combined';
      readonly op: (typeof setOperators)[number];
      readonly first: Pipeline;
      readonly second: Pipeline;
    };
