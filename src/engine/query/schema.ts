/** The shape of a stored Query. Whether it fits the data is for `checkQuery` to say. */
import { z } from 'zod';
import { timeUnits } from '../sql/plan/schema.ts';
import * as terms from './query.ts';

const expr: z.ZodType<terms.Expr> = z.lazy(() => exprNodes);
export { expr as exprSchema };
export const querySchema: z.ZodType<terms.Query> = z.lazy(() => queryNodes);

function node<const Kind extends string, Shape extends z.ZodRawShape>(kinds: Kind | Kind[], shape: Shape) {
  return z.strictObject({ kind: z.literal([kinds].flat() as Kind[]), ...shape });
}

const [text, flag, exprs] = [z.string(), z.boolean().optional(), z.array(expr)];
const [unary, binary] = [{ of: expr }, { left: expr, right: expr }];
const place = { table: text, via: z.strictObject({ table: text, column: text }).optional() };
const unit = z.enum(terms.periodUnits);
const order = z.array(z.strictObject({ of: expr, down: flag }));

export const fieldSchema = z.discriminatedUnion('kind', [
  node('column', { ...place, column: text }),
  node('rows', { ...place, whole: flag }),
  node('named', { ...place, name: text }),
]);

const exprNodes = z.discriminatedUnion('kind', [
  fieldSchema,
  node('figure', { n: z.int() }),
  node('literal', { value: z.union([text, z.number(), z.boolean(), z.null()]), whole: flag }),
  node('dates', { start: text, end: text }),
  node('relative', { unit: z.enum(timeUnits), start: z.number(), end: z.number(), moving: flag }),
  node('now', {}),
  node('arithmetic', { ...binary, op: z.enum(terms.operators) }),
  node('duration', { ...binary, unit: z.enum(terms.durationUnits) }),
  node(['overall', 'share'], { ...unary, within: exprs }),
  node('one', { query: querySchema }),
  node('period', { ...unary, unit }),
  node('cycle', { ...unary, part: z.enum(terms.cycleParts) }),
  node('bins', { ...unary, edges: z.array(z.number()) }),
  node('count', { of: expr.optional() }),
  node('aggregate', { ...unary, fn: z.enum(terms.aggregates) }),
  node('percentile', { ...unary, percent: z.number() }),
  node(['correlation', 'growth'], binary),
  node(['where', 'rate'], { ...unary, test: expr }),
  node('change', { ...unary, as: z.enum(['amount', 'percent', 'previous']), lag: unit.optional() }),
  node('rolling', { ...unary, fn: z.enum(['sum', 'avg']), periods: z.number() }),
  node('rank', { ...unary, down: flag, within: exprs }),
  node('compare', { ...binary, op: z.enum(terms.comparisons) }),
  node('between', { ...unary, low: expr, high: expr }),
  node('in', { ...unary, values: exprs }),
  node('among', { ...unary, query: querySchema }),
  node('like', { ...unary, how: z.enum(terms.patterns), text }),
  node(['running', 'empty', 'yes', 'not'], unary),
  node('has', { ...unary, test: expr.optional() }),
  node(['and', 'or'], { parts: exprs }),
]);

const stage = z.discriminatedUnion('kind', [
  node('keep', { test: expr }),
  node('summarise', { measures: exprs, by: exprs }),
  node('derive', unary),
  node('top', { count: z.number(), order, skip: z.number().optional(), within: exprs }),
  node('sort', { order }),
  node('show', { values: exprs, distinct: flag }),
]);

const pipeline = node('pipeline', { table: text, stages: z.array(stage) });
const queryNodes = z.discriminatedUnion('kind', [
  pipeline,
  node('combined', { op: z.enum(terms.setOperators), first: pipeline, second: pipeline }),
]);
