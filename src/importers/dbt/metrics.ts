/** dbt's semantic models and metrics, as keys and measures. */
import { z } from 'zod';
import { timeUnits } from '../../engine/sql/plan/schema.ts';
import sqlWords from '../../engine/sql/sqlite-words.json' with { type: 'json' };
import { aggregateSql } from '../aggregate.ts';
import { listOf, maybe, maybeText, word } from '../loose.ts';
import { orSkip, putColumn, unsupported, type SourceTable } from '../schema.ts';
import { isPlainName, type Project } from './project.ts';

const named = { name: word, label: maybeText, description: maybeText, expr: maybeText };

/** YAML gives a filter as text, and the manifest as `where_filters`. */
const filterShape = z
  .union([
    z
      .object({ where_filters: z.array(z.object({ where_sql_template: z.string() })) })
      .transform(({ where_filters }) => where_filters.map((each) => each.where_sql_template)),
    listOf(z.string()),
  ])
  .default([]);

const inputShape = z.preprocess(
  (value) => (typeof value === 'string' ? { name: value } : value),
  z.object({
    name: word,
    alias: maybeText,
    filter: filterShape,
    offset_window: z.unknown().optional(),
    offset_to_grain: z.unknown().optional(),
  }),
);

export const semanticModelShape = z.object({
  name: word,
  model: word,
  description: maybeText,
  entities: listOf(z.object({ ...named, type: maybeText })),
  dimensions: listOf(z.object({ ...named, type: maybeText })),
  measures: listOf(z.object({ ...named, agg: word, non_additive_dimension: z.unknown().optional() })),
});

export const metricShape = z.object({
  ...named,
  type: maybeText,
  filter: filterShape,
  type_params: maybe(
    z.object({
      measure: maybe(inputShape),
      numerator: maybe(inputShape),
      denominator: maybe(inputShape),
      expr: maybeText,
      metrics: listOf(inputShape),
    }),
  ),
});

export type SemanticModel = z.infer<typeof semanticModelShape>;
type Metric = z.infer<typeof metricShape>;
type Placed = SemanticModel & { readonly table: SourceTable };
type Written = { readonly table: SourceTable; readonly sql: string };

const mostDepth = 12;

const notColumns = new Set([...sqlWords, ...timeUnits, 'interval', 'ilike']);

/** The bare names in an expression that are no function, type or word of SQL. YAML may list them nowhere else. */
function columnsIn(expr: string): string[] {
  const names = expr.matchAll(/'[^']*'|(?:\bas\s+|::|\.)\w+|\b\w+(?=\s*[('.])|\b([a-z_]\w*)/gi);
  return [...names].flatMap(([, name]) => (name && !notColumns.has(name.toLowerCase()) ? name : []));
}

function addColumns({ table, entities, dimensions, measures }: Placed): void {
  for (const { name, expr = name, type } of entities) {
    if (!isPlainName(expr)) continue;
    putColumn(table, { name: expr });
    if (type === 'primary' && table.primaryKey.length === 0) table.primaryKey = [expr];
  }
  for (const { name, expr = name, type, description } of dimensions) {
    const column = isPlainName(expr) ? putColumn(table, { name: expr }) : undefined;
    if (column) column.description ||= description;
    if (column && !column.type && type?.toLowerCase() === 'time')
      putColumn(table, { name: expr, type: 'timestamp', isTypeAssumed: true });
  }
  for (const { name, expr = name, agg } of measures) {
    const column = isPlainName(expr) ? putColumn(table, { name: expr }) : undefined;
    if (column && /^(sum|average|median)$/i.test(agg)) column.type ??= 'numeric';
  }
  for (const { expr = '' } of [...dimensions, ...measures]) {
    for (const name of columnsIn(expr)) putColumn(table, { name });
  }
}

/** An entity that is foreign in one model points at each model where it is primary. */
function addJoins(models: readonly Placed[], { schema }: Project): void {
  const entities = models.flatMap(({ table, entities }) =>
    entities.map(({ name, expr = name, type }) => ({ name, type, key: { table, columns: [expr] } })),
  );
  for (const from of entities.filter(({ type }) => type === 'foreign')) {
    const targets = entities.filter(
      ({ name, type }) => name === from.name && (type === 'primary' || type === 'unique'),
    );
    schema.joins.push(...targets.map(({ key }) => ({ from: from.key, to: key })));
  }
}

/** Only the model's own dimensions: one of another model would need its join. */
function conditionOf(template: string, { dimensions, entities }: Placed): string {
  const sql = template.replace(
    /\{\{\s*Dimension\(\s*['"](\w+?)__(\w+)['"]\s*\)\s*\}\}/g,
    (whole, entity, name) => {
      const isOwn = !entities.some((each) => each.name === entity && each.type === 'foreign');
      const dimension = dimensions.find((each) => each.name === name);
      return dimension && isOwn ? `(${dimension.expr ?? name})` : whole;
    },
  );
  return sql.includes('{{')
    ? unsupported("its filter is on more than its own model's dimensions")
    : sql.trim();
}

export function addSemantics(
  project: Project,
  semantic: readonly SemanticModel[],
  metrics: readonly Metric[],
): void {
  const { schema } = project;
  const models: Placed[] = [];
  for (const model of semantic) {
    orSkip(schema, `The semantic model ${model.name}`, () =>
      models.push({ ...model, table: project.find(model.model) }),
    );
  }
  for (const model of models) {
    model.table.description ||= model.description;
    addColumns(model);
  }
  addJoins(models, project);

  function measureSql(name: string, filters: readonly string[]): Written {
    for (const model of models) {
      const measure = model.measures.find((each) => each.name === name);
      if (!measure) continue;
      if (measure.non_additive_dimension) unsupported('it does not add up over time');
      const conditions = filters.map((filter) => conditionOf(filter, model));
      return { table: model.table, sql: aggregateSql(measure.agg, measure.expr ?? name, conditions) };
    }
    return unsupported(`there is no measure ${name}`);
  }

  function metricSql(name: string, outer: readonly string[], depth: number): Written {
    const metric = metrics.find((each) => each.name === name);
    if (!metric) return measureSql(name, outer);
    if (depth > mostDepth) unsupported('it is defined in terms of itself');
    const { measure, numerator, denominator, expr, metrics: inputs = [] } = metric.type_params ?? {};
    const filters = [...outer, ...metric.filter];
    const type = metric.type?.toLowerCase();
    if (type === 'simple' && measure) return measureSql(measure.name, [...filters, ...measure.filter]);

    const isRatio = type === 'ratio' && numerator && denominator;
    if (!isRatio && (type !== 'derived' || !expr)) unsupported(`its type is ${type ?? 'not given'}`);
    const parts = (isRatio ? [numerator, denominator] : inputs).map((input) => {
      if (input.offset_window ?? input.offset_to_grain) unsupported('it compares periods');
      return {
        alias: input.alias ?? input.name,
        ...metricSql(input.name, [...filters, ...input.filter], depth + 1),
      };
    });
    const table = parts[0]?.table;
    if (!table || parts.some((part) => part.table !== table)) unsupported('it spans several models');
    const inlined = (name: string): string => {
      const part = parts.find(({ alias }) => alias === name);
      return part ? `(${part.sql})` : name;
    };
    const sql = isRatio
      ? `1.0 * (${parts[0]!.sql}) / NULLIF(${parts[1]!.sql}, 0)`
      : expr!.replace(/'[^']*'|\w+/g, inlined);
    return { table, sql };
  }

  // People ask for metrics. A measure counts by itself only where no metric is made of it.
  const used = new Set(metrics.flatMap(({ name, type_params }) => [name, type_params?.measure?.name]));
  const measures = models.flatMap((model) => model.measures).filter(({ name }) => !used.has(name));
  for (const { name, label, description } of [...metrics, ...measures]) {
    orSkip(schema, `The metric ${name}`, () => {
      schema.formulas.push({
        kind: 'measure',
        name,
        description,
        synonyms: label ? [label] : [],
        ...metricSql(name, [], 0),
      });
    });
  }
}
