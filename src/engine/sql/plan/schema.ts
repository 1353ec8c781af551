/** The plan: a typed tree with no raw-SQL node. Everything turns into one, or comes from one. */
import { z } from 'zod';

export const valueTypes = [
  'integer',
  'real',
  'text',
  'boolean',
  'date',
  'timestamp',
  'time',
  'blob',
  'other',
] as const;
export type ValueType = (typeof valueTypes)[number];

export const timeUnits = ['year', 'quarter', 'month', 'week', 'day', 'hour', 'minute', 'second'] as const;
export type TimeUnit = (typeof timeUnits)[number];

const comparisons = ['=', '<>', '<', '<=', '>', '>=', 'is', 'is not'] as const;
export type Comparison = (typeof comparisons)[number];

const operators = ['+', '-', '*', '/', '%', '||'] as const;
const joinTypes = ['inner', 'left', 'right', 'full', 'cross'] as const;
const frameUnits = ['rows', 'range', 'groups'] as const;
const setOperators = ['union', 'union all', 'intersect', 'except'] as const;

export type Scalar = string | number | boolean | null;

/** `source` is a source's alias, or a table's name. A table that no source names is joined by the binder. */
export interface ColumnExpr {
  readonly kind: 'column';
  readonly source?: string;
  readonly name: string;
}

/** `type` says what JSON cannot: that 100 is real, that text is a date, or that digits are a 64-bit integer. */
export interface LiteralExpr {
  readonly kind: 'literal';
  readonly value: Scalar;
  readonly type?: ValueType;
}

/** With no `args`, `count` counts rows. */
export interface AggregateExpr {
  readonly kind: 'aggregate';
  readonly fn: string;
  readonly args: readonly Expr[];
  readonly distinct?: boolean;
  readonly filter?: Expr;
  /** The order in which `group_concat` lists its values. */
  readonly orderBy?: readonly Ordering[];
}

/** An edge counts from the current row: -2 is two before it, 0 the row itself, and null has no bound. */
export interface Frame {
  readonly unit: (typeof frameUnits)[number];
  readonly start: number | null;
  readonly end: number | null;
}

export interface WindowExpr {
  readonly kind: 'window';
  readonly fn: string;
  readonly args: readonly Expr[];
  readonly partitionBy?: readonly Expr[];
  readonly orderBy?: readonly Ordering[];
  readonly frame?: Frame;
  readonly filter?: Expr;
}

export type Expr =
  | ColumnExpr
  | LiteralExpr
  | AggregateExpr
  | WindowExpr
  | { readonly kind: 'compare'; readonly op: Comparison; readonly left: Expr; readonly right: Expr }
  | {
      readonly kind: 'binary';
      readonly op: (typeof operators)[number];
      readonly left: Expr;
      readonly right: Expr;
    }
  | { readonly kind: 'and' | 'or'; readonly operands: readonly Expr[] }
  | { readonly kind: 'not'; readonly operand: Expr }
  | { readonly kind: 'isNull'; readonly operand: Expr; readonly negated?: boolean }
  | {
      readonly kind: 'in';
      readonly operand: Expr;
      readonly values: readonly Expr[];
      readonly negated?: boolean;
    }
  | { readonly kind: 'inQuery'; readonly operand: Expr; readonly query: Plan; readonly negated?: boolean }
  | {
      readonly kind: 'between';
      readonly operand: Expr;
      readonly low: Expr;
      readonly high: Expr;
      readonly negated?: boolean;
    }
  | {
      readonly kind: 'like';
      readonly operand: Expr;
      readonly pattern: Expr;
      readonly escape?: string;
      readonly caseSensitive?: boolean;
      readonly negated?: boolean;
    }
  | { readonly kind: 'exists'; readonly query: Plan; readonly negated?: boolean }
  | { readonly kind: 'subquery'; readonly query: Plan }
  | {
      readonly kind: 'case';
      readonly branches: readonly { readonly when: Expr; readonly then: Expr }[];
      readonly otherwise?: Expr;
    }
  | { readonly kind: 'cast'; readonly operand: Expr; readonly to: ValueType }
  | { readonly kind: 'call'; readonly fn: string; readonly args: readonly Expr[] }
  /** A date as the text of its period: `2024`, `2024-Q1`, `2024-03`, `2024-03-31`. */
  | { readonly kind: 'bucket'; readonly unit: TimeUnit; readonly operand: Expr }
  /** The reference time moved by `offset` units; with `start`, the first moment of that period. */
  | {
      readonly kind: 'relativeTime';
      readonly unit: TimeUnit;
      readonly offset: number;
      readonly start?: boolean;
    };

/** NULL sorts as the smallest value unless `nulls` says otherwise. A whole number stands for that output. */
export interface Ordering {
  readonly expr: Expr;
  readonly descending?: boolean;
  readonly nulls?: 'first' | 'last';
}

/** The binder expands `all` into columns. */
export type Output =
  | { readonly kind: 'value'; readonly expr: Expr; readonly name?: string }
  | { readonly kind: 'all'; readonly source?: string };

/** A `table` source names a table, a view or one of the plan's `with` queries. */
export type Source =
  | { readonly kind: 'table'; readonly table: string; readonly alias?: string }
  | {
      readonly kind: 'query';
      readonly query: Plan;
      readonly alias: string;
      readonly columns?: readonly string[];
    };

/** Without `on` or `using`, the binder finds the keys of any join but a cross join. */
export interface Join {
  readonly type: (typeof joinTypes)[number];
  readonly source: Source;
  readonly on?: Expr;
  /** Columns that both sides have; `shared` means all of those. The binder turns them into `on`. */
  readonly using?: readonly string[] | 'shared';
}

export interface NamedQuery {
  readonly name: string;
  readonly query: Plan;
  /** New names for the outputs of `query`. */
  readonly columns?: readonly string[];
  /** Whether the right side of `query`, a union, reads the rows made so far. */
  readonly recursive?: boolean;
}

interface QueryClauses {
  readonly with?: readonly NamedQuery[];
  readonly orderBy?: readonly Ordering[];
  readonly limit?: number;
  readonly offset?: number;
}

export interface Select extends QueryClauses {
  readonly kind: 'select';
  readonly outputs: readonly Output[];
  readonly distinct?: boolean;
  readonly from?: Source;
  /** Says that `from` is absent on purpose: any column belongs to an outer query. */
  readonly oneRow?: boolean;
  readonly joins?: readonly Join[];
  readonly where?: Expr;
  readonly groupBy?: readonly Expr[];
  readonly having?: Expr;
}

export interface SetOperation extends QueryClauses {
  readonly kind: 'set';
  readonly op: (typeof setOperators)[number];
  readonly left: Plan;
  readonly right: Plan;
}

export type Plan = Select | SetOperation;

const expr: z.ZodType<Expr> = z.lazy(() => exprNodes);
export const planSchema: z.ZodType<Plan> = z.lazy(() => planNodes);
export const exprSchema = expr;

const exprs = z.array(expr);
const flag = z.boolean().optional();
const names = z.array(z.string());
const edge = z.number().nullable();
const valueType = z.enum(valueTypes);
const unit = z.enum(timeUnits);
const orderBy = z
  .array(z.strictObject({ expr, descending: flag, nulls: z.enum(['first', 'last']).optional() }))
  .optional();

function node<const Kind extends string, Shape extends z.ZodRawShape>(kind: Kind, shape: Shape) {
  return z.strictObject({ kind: z.literal(kind), ...shape });
}

const exprNodes = z.discriminatedUnion('kind', [
  node('column', { source: z.string().optional(), name: z.string() }),
  node('literal', {
    value: z.union([z.string(), z.number(), z.boolean(), z.null()]),
    type: valueType.optional(),
  }),
  node('aggregate', { fn: z.string(), args: exprs, distinct: flag, filter: expr.optional(), orderBy }),
  node('window', {
    fn: z.string(),
    args: exprs,
    partitionBy: exprs.optional(),
    orderBy,
    frame: z.strictObject({ unit: z.enum(frameUnits), start: edge, end: edge }).optional(),
    filter: expr.optional(),
  }),
  node('compare', { op: z.enum(comparisons), left: expr, right: expr }),
  node('binary', { op: z.enum(operators), left: expr, right: expr }),
  node('and', { operands: exprs.min(1) }),
  node('or', { operands: exprs.min(1) }),
  node('not', { operand: expr }),
  node('isNull', { operand: expr, negated: flag }),
  node('in', { operand: expr, values: exprs, negated: flag }),
  node('inQuery', { operand: expr, query: planSchema, negated: flag }),
  node('between', { operand: expr, low: expr, high: expr, negated: flag }),
  node('like', {
    operand: expr,
    pattern: expr,
    escape: z.string().length(1).optional(),
    caseSensitive: flag,
    negated: flag,
  }),
  node('exists', { query: planSchema, negated: flag }),
  node('subquery', { query: planSchema }),
  node('case', {
    branches: z.array(z.strictObject({ when: expr, then: expr })).min(1),
    otherwise: expr.optional(),
  }),
  node('cast', { operand: expr, to: valueType }),
  node('call', { fn: z.string(), args: exprs }),
  node('bucket', { unit, operand: expr }),
  node('relativeTime', { unit, offset: z.int(), start: flag }),
]);

const source = z.discriminatedUnion('kind', [
  node('table', { table: z.string(), alias: z.string().optional() }),
  node('query', { query: planSchema, alias: z.string(), columns: names.optional() }),
]);

const output = z.discriminatedUnion('kind', [
  node('value', { expr, name: z.string().optional() }),
  node('all', { source: z.string().optional() }),
]);

const queryClauses = {
  with: z
    .array(
      z.strictObject({ name: z.string(), query: planSchema, columns: names.optional(), recursive: flag }),
    )
    .optional(),
  orderBy,
  limit: z.int().nonnegative().optional(),
  offset: z.int().nonnegative().optional(),
};

const planNodes = z.discriminatedUnion('kind', [
  node('select', {
    ...queryClauses,
    outputs: z.array(output).min(1),
    distinct: flag,
    from: source.optional(),
    oneRow: flag,
    joins: z
      .array(
        z.strictObject({
          type: z.enum(joinTypes),
          source,
          on: expr.optional(),
          using: z.union([names, z.literal('shared')]).optional(),
        }),
      )
      .optional(),
    where: expr.optional(),
    groupBy: exprs.optional(),
    having: expr.optional(),
  }),
  node('set', { ...queryClauses, op: z.enum(setOperators), left: planSchema, right: planSchema }),
]);
