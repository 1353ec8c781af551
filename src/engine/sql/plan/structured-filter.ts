/** Boyce's StructuredFilter (github.com/boyce-io/boyce) as a way to write a plan. */
import { z } from 'zod';
import type { Catalog } from '../../catalog/catalog.ts';
import { aggregate, and, column, compare, isPresent, literal, output, table } from './build.ts';
import { fail } from './fault.ts';
import { sameName, tableNamed } from './names.ts';
import {
  type ColumnExpr,
  type Comparison,
  type Expr,
  type Output,
  type Select,
  timeUnits,
} from './schema.ts';
import { compact, same } from './walk.ts';

function upperCased<const Names extends readonly [string, ...string[]]>(names: Names) {
  return z.string().toUpperCase().pipe(z.enum(names));
}

function listOf<Item extends z.ZodType>(item: Item) {
  return z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
}

const text = z.string().nullish();
const unit = z.string().toLowerCase().pipe(z.enum(timeUnits));
const reference = { field_id: text, field_name: text, entity_id: text };
const field = z.preprocess(
  (given) => (typeof given === 'string' ? { field_id: given } : given),
  z.object(reference),
);
const filter = z.object({ ...reference, operator: z.string(), value: z.unknown().optional() });
const scalar = z.union([z.string(), z.number(), z.boolean()]);
const day = z.union([z.iso.date(), z.iso.datetime({ local: true })]);

// Strict wherever an unknown key could be a clause, which must not be dropped silently.
export const structuredFilterSchema = z.strictObject({
  concept_map: z.strictObject({
    entities: listOf(z.union([z.string(), z.object({ entity_id: text, entity_name: text })])),
    fields: listOf(field),
    dimensions: listOf(field),
    metrics: listOf(
      z.object({
        ...reference,
        metric_name: text,
        aggregation_type: upperCased(['SUM', 'COUNT', 'COUNT_DISTINCT', 'AVG', 'MIN', 'MAX']).nullish(),
      }),
    ),
    expressions: listOf(
      z.object({
        name: text,
        expression_type: z.literal('concatenation'),
        fields: z.array(field).min(1),
        separator: text,
      }),
    ),
    filters: listOf(filter),
  }),
  join_path: listOf(z.string()),
  grain_context: z
    .object({
      aggregation_required: z.boolean().nullish(),
      grouping_fields: listOf(field),
      date_trunc_field: text,
      date_trunc_unit: unit.nullish(),
    })
    .nullish(),
  policy_context: z.object({ resolved_predicates: listOf(z.string()) }).nullish(),
  temporal_filters: listOf(filter),
  order_by: listOf(
    z.object({ ...reference, metric_name: text, direction: upperCased(['ASC', 'DESC']).nullish() }),
  ),
  limit: z.int().nonnegative().nullish(),
  dialect: text,
});

export type StructuredFilter = z.infer<typeof structuredFilterSchema>;
type Reference = z.infer<typeof field>;
type Value = Extract<Output, { kind: 'value' }>;

const comparisons = new Map<string, Comparison>([
  ...(['=', '<>', '<', '<=', '>', '>='] as const).map((op) => [op, op] as const),
  ['!=', '<>'],
  ['NOT EQUALS', '<>'],
  ['GREATER THAN', '>'],
  ['GREATER THAN OR EQUAL', '>='],
  ['LESS THAN', '<'],
  ['LESS THAN OR EQUAL', '<='],
]);

function tableOf(entity: string): string {
  return entity.replace(/^entity:/, '');
}

/** `field:orders:status`, or a bare name, which belongs to the first listed table that has it. */
function columnOf(catalog: Catalog, tables: readonly string[], given: Reference): ColumnExpr {
  const [, source, name] = /^field:(.+?):(.+)$/s.exec(given.field_id ?? '') ?? [];
  if (name !== undefined) return column(source, name);
  const bare = given.field_id || given.field_name || fail('column', 'A field needs a "field_id".');
  const holder = tables.find((each) =>
    tableNamed(catalog, each)?.columns.some((c) => sameName(c.name, bare)),
  );
  return column(given.entity_id ? tableOf(given.entity_id) : holder, bare);
}

/** A bare last day is kept whole, whatever the times on it. */
function upTo(operand: Expr, end: string): Expr {
  if (end.length > 10) return compare(operand, '<=', literal(end, 'timestamp'));
  const next = new Date(Date.parse(end) + 86_400_000).toISOString().slice(0, 10);
  return end === '9999-12-31' ? isPresent(operand) : compare(operand, '<', literal(next, 'date'));
}

function from(operand: Expr, start: string): Expr {
  return compare(operand, '>=', literal(start, start.length > 10 ? 'timestamp' : 'date'));
}

function conditionOf(operand: Expr, { operator, value }: z.infer<typeof filter>): Expr {
  function read<Shape>(schema: z.ZodType<Shape>, wanted: string): Shape {
    const parsed = schema.safeParse(value);
    return parsed.success
      ? parsed.data
      : fail('type', `The operator "${operator}" needs ${wanted} as its value.`);
  }
  const date = (): string => read(day, 'a date such as "2024-03-31"');
  const name = operator.toUpperCase().replaceAll('_', ' ');
  const comparison = comparisons.get(name);
  if (comparison) return compare(operand, comparison, literal(read(scalar, 'a text, a number or a boolean')));
  switch (name) {
    case 'IN':
    case 'NOT IN': {
      const values = [read(z.union([scalar, z.array(scalar)]), 'a list')].flat().map((each) => literal(each));
      return { kind: 'in', operand, values, negated: name === 'NOT IN' };
    }
    case 'LIKE':
    case 'ILIKE':
      return {
        kind: 'like',
        operand,
        pattern: literal(read(z.string(), 'a text')),
        caseSensitive: name === 'LIKE',
      };
    case 'IS NULL':
    case 'ISNULL':
    case 'IS NOT NULL':
    case 'ISNOTNULL':
      return { kind: 'isNull', operand, negated: name.includes('NOT') };
    case 'TRAILING INTERVAL':
    case 'LEADING INTERVAL': {
      const span = read(z.object({ value: z.int().positive(), unit }), '{"value": N, "unit": "month"}');
      const moved = (offset: number): Expr => ({ kind: 'relativeTime', unit: span.unit, offset });
      const [low, high] = name === 'TRAILING INTERVAL' ? [-span.value, 0] : [0, span.value];
      return { kind: 'between', operand, low: moved(low), high: moved(high) };
    }
    case 'BETWEEN': {
      const { start, end } = read(z.object({ start: day, end: day }), '{"start": DATE, "end": DATE}');
      return and(from(operand, start), upTo(operand, end));
    }
    case 'ON OR AFTER':
      return from(operand, date());
    case 'ON OR BEFORE':
      return upTo(operand, date());
    case 'EQUALS':
      return and(from(operand, date()), upTo(operand, date()));
    default:
      return fail('function', `A StructuredFilter has no operator "${operator}".`);
  }
}

/** `policies` are the filter's SQL predicates, already lifted. */
export function planOfFilter(given: StructuredFilter, catalog: Catalog, policies: readonly Expr[]): Select {
  const { concept_map: concepts, grain_context: grain } = given;
  const entities = concepts.entities.map((entity) =>
    typeof entity === 'string' ? entity : entity.entity_id || entity.entity_name || '',
  );
  const tables = [...new Set([...given.join_path, ...entities].map(tableOf))];
  const [first = fail('table', '"concept_map.entities" must name at least one table.'), ...others] = tables;
  const at = (ref: Reference): ColumnExpr => columnOf(catalog, tables, ref);

  const period = grain?.date_trunc_field ? at({ field_id: grain.date_trunc_field }) : undefined;
  function dimension(ref: Reference): Value {
    const operand = at(ref);
    if (!same(operand, period)) return { kind: 'value', expr: operand };
    const size = grain?.date_trunc_unit ?? fail('shape', '"date_trunc_field" needs a "date_trunc_unit".');
    return { kind: 'value', expr: { kind: 'bucket', unit: size, operand }, name: `${operand.name}_${size}` };
  }
  const aggregates = grain?.aggregation_required ?? concepts.metrics.length > 0;
  const metrics = concepts.metrics.map((metric) => {
    const type = metric.aggregation_type ?? (metric.field_id ? 'SUM' : 'COUNT');
    const name = metric.metric_name ?? undefined;
    if (aggregates && type === 'COUNT' && !metric.field_id) return output(aggregate('count'), name);
    const value = at({ field_name: name, ...metric });
    if (!aggregates) return output(value, name);
    const isDistinct = type === 'COUNT_DISTINCT';
    return output(
      isDistinct ? { ...aggregate('count', value), distinct: true } : aggregate(type.toLowerCase(), value),
      name,
    );
  });
  const texts = concepts.expressions.map(({ name, fields, separator }): Value => {
    const pieces = fields.flatMap((ref, index): Expr[] =>
      index > 0 && separator ? [literal(separator), at(ref)] : [at(ref)],
    );
    const expr = pieces.reduce((left, right) => ({ kind: 'binary', op: '||', left, right }));
    return { kind: 'value', expr, name: name ?? undefined };
  });

  const shown = [...concepts.dimensions.map(dimension), ...texts];
  const listed = shown.length + metrics.length > 0 ? [...shown, ...metrics] : concepts.fields.map(dimension);
  const keys = [...(grain?.grouping_fields ?? []).map(dimension), ...shown].map(({ expr }) => expr);
  const filters = [...given.temporal_filters, ...concepts.filters].map((each) => conditionOf(at(each), each));
  return compact<Select>({
    kind: 'select',
    outputs: listed.length > 0 ? listed : [{ kind: 'all' }],
    from: table(first),
    joins: others.map((name) => ({ type: 'inner', source: table(name) })),
    where: and(...filters, ...policies),
    groupBy: aggregates
      ? keys.filter((key, index) => keys.findIndex((other) => same(other, key)) === index)
      : [],
    orderBy: given.order_by.map((key) => ({
      expr: key.metric_name ? column(undefined, key.metric_name) : dimension(key).expr,
      descending: key.direction === 'DESC',
    })),
    limit: given.limit ?? undefined,
  });
}
