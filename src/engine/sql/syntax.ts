/** The part of sqlparser-rs's tree that the lifter reads. The package's own types differ from the tree it gives. */
import { fail } from './plan/fault.ts';

export interface Identifier {
  readonly value: string;
  readonly quote_style?: string;
}

export type ObjectName = readonly { readonly Identifier: Identifier }[];
/** A Rust enum: the name of a variant, or an object with that name as its only key. */
export type Variant = string | Readonly<Record<string, unknown>>;

export interface Value {
  readonly value:
    | 'Null'
    | Partial<{
        Number: [string, boolean];
        SingleQuotedString: string;
        HexStringLiteral: string;
        Boolean: boolean;
      }>;
  readonly span?: { start: { column: number }; end: { column: number } };
}

export interface OrderTerm {
  readonly expr: SqlExpr;
  readonly options: { readonly sort?: Variant; readonly nulls_first?: boolean };
}

export type FrameBound = 'CurrentRow' | { Preceding?: SqlExpr; Following?: SqlExpr };

export interface WindowSpec {
  readonly window_name?: Identifier;
  readonly partition_by: readonly SqlExpr[];
  readonly order_by: readonly OrderTerm[];
  readonly window_frame?: {
    units: 'Rows' | 'Range' | 'Groups';
    start_bound: FrameBound;
    end_bound?: FrameBound;
  };
}

export interface WindowUse {
  readonly WindowSpec?: WindowSpec;
  readonly NamedWindow?: Identifier;
}

export interface SqlFunction {
  readonly name: ObjectName;
  readonly args:
    | 'None'
    | {
        List?: {
          duplicate_treatment?: 'Distinct' | 'All';
          args: readonly { Unnamed?: 'Wildcard' | { Expr?: SqlExpr } }[];
          clauses: readonly { OrderBy?: readonly OrderTerm[] }[];
        };
      };
  readonly filter?: SqlExpr;
  readonly over?: WindowUse;
}

interface Like {
  readonly negated: boolean;
  readonly any: boolean;
  readonly expr: SqlExpr;
  readonly pattern: SqlExpr;
  readonly escape_char?: SqlExpr;
}

export interface ExprVariants {
  Identifier: Identifier;
  CompoundIdentifier: readonly Identifier[];
  Value: Value;
  TypedString: { data_type: Variant; value: Value };
  Interval: { value: SqlExpr; leading_field?: Variant; last_field?: Variant };
  Nested: SqlExpr;
  Tuple: readonly SqlExpr[];
  BinaryOp: { left: SqlExpr; op: Variant; right: SqlExpr };
  UnaryOp: { op: Variant; expr: SqlExpr };
  IsNull: SqlExpr;
  IsNotNull: SqlExpr;
  IsTrue: SqlExpr;
  IsNotTrue: SqlExpr;
  IsFalse: SqlExpr;
  IsNotFalse: SqlExpr;
  IsDistinctFrom: readonly [SqlExpr, SqlExpr];
  IsNotDistinctFrom: readonly [SqlExpr, SqlExpr];
  In: { expr: SqlExpr; negated: boolean; target: { List?: readonly SqlExpr[]; Subquery?: Query } };
  Between: { expr: SqlExpr; negated: boolean; low: SqlExpr; high: SqlExpr };
  Like: Like;
  ILike: Like;
  Exists: { subquery: Query; negated: boolean };
  Subquery: Query;
  Case: {
    operand?: SqlExpr;
    conditions: readonly { condition: SqlExpr; result: SqlExpr }[];
    else_result?: SqlExpr;
  };
  Cast: { kind: string; expr: SqlExpr; data_type: Variant };
  Collate: { expr: SqlExpr; collation: ObjectName };
  Function: SqlFunction;
  Substring: { expr: SqlExpr; substring_from?: SqlExpr; substring_for?: SqlExpr };
  Trim: { expr: SqlExpr; trim_where?: string; trim_what?: SqlExpr; trim_characters?: readonly SqlExpr[] };
  Extract: { field: Variant; expr: SqlExpr };
  Ceil: { expr: SqlExpr; field: { DateTimeField?: Variant } };
  Floor: { expr: SqlExpr; field: { DateTimeField?: Variant } };
  Position: { expr: SqlExpr; in: SqlExpr };
}

export type SqlExpr = Readonly<Partial<ExprVariants>>;

export interface Alias {
  readonly name: Identifier;
  readonly columns: readonly { readonly name: Identifier }[];
}

export interface TableFactor {
  readonly Table?: { name: ObjectName; alias?: Alias; args?: object };
  readonly Derived?: { subquery: Query; alias?: Alias };
  readonly NestedJoin?: { table_with_joins: TableWithJoins };
}

export type JoinConstraint = 'None' | 'Natural' | { On?: SqlExpr; Using?: readonly ObjectName[] };

export interface TableWithJoins {
  readonly relation: TableFactor;
  readonly joins: readonly {
    relation: TableFactor;
    join_operator: string | Record<string, JoinConstraint>;
  }[];
}

export interface SelectItem {
  readonly UnnamedExpr?: SqlExpr;
  readonly ExprWithAlias?: { expr: SqlExpr; alias: Identifier };
  readonly Wildcard?: object;
  readonly QualifiedWildcard?: readonly [{ ObjectName?: ObjectName }, object];
}

export interface SqlSelect {
  readonly distinct?: Variant;
  readonly projection: readonly SelectItem[];
  readonly from: readonly TableWithJoins[];
  readonly selection?: SqlExpr;
  readonly group_by: {
    Expressions?: readonly [readonly SqlExpr[], readonly unknown[]];
    All?: readonly unknown[];
  };
  readonly having?: SqlExpr;
  readonly named_window: readonly (readonly [Identifier, WindowUse])[];
}

export interface QueryBody {
  readonly Select?: SqlSelect;
  readonly Query?: Query;
  readonly SetOperation?: { left: QueryBody; op: string; set_quantifier: string; right: QueryBody };
  readonly Values?: { rows: readonly { content: readonly SqlExpr[] }[] };
}

export interface Query {
  readonly with?: { recursive: boolean; cte_tables: readonly { alias: Alias; query: Query }[] };
  readonly body: QueryBody;
  readonly order_by?: { kind: { Expressions?: readonly OrderTerm[] } };
  readonly limit_clause?: {
    LimitOffset?: { limit?: SqlExpr; offset?: { value: SqlExpr } };
    OffsetCommaLimit?: { limit: SqlExpr; offset: SqlExpr };
  };
  readonly fetch?: { quantity?: SqlExpr };
}

export interface Statement {
  readonly Query?: Query;
}

export function variantName(variant: Variant | object): string {
  return typeof variant === 'string' ? variant : (Object.keys(variant)[0] ?? '');
}

export function unsupported(what: string): never {
  return fail('unsupported', `A plan cannot express ${what}.`);
}

/** Refuses a node that says anything beyond the fields that the lifter reads, so that no clause is dropped silently. */
export function expectOnly(node: object, fields: readonly string[]): void {
  for (const [field, value] of Object.entries(node)) {
    const isEmpty = !value || value === 'None' || (Array.isArray(value) && value.length === 0);
    if (isEmpty || fields.includes(field) || field.endsWith('token')) continue;
    unsupported(field.replace('opt_', '').replaceAll('_', ' ').toUpperCase());
  }
}
