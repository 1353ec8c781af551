/** A bound plan in plain English. */
import type { Catalog } from '../../catalog/catalog.ts';
import type { BoundPlan } from './bound.ts';
import { readValue } from './reading/read-expr.ts';
import { readQuery } from './reading/read-query.ts';
import type { Reader } from './reading/reader.ts';
import { capitalised } from '../../text/wording.ts';
import type { Expr } from './schema.ts';

function startReading(bound: BoundPlan, catalog: Catalog): Reader {
  return { bound, catalog, steps: new Map(), named: new Map() };
}

export function readPlan(bound: BoundPlan, catalog: Catalog): string {
  const reader = startReading(bound, catalog);
  const answer = readQuery(reader, bound.plan);
  const steps = [...reader.steps.values()].map(({ number, words }) => `Step ${number}: ${words}. `);
  return steps.length === 0 ? `${capitalised(answer)}.` : `${steps.join('')}Answer: ${answer}.`;
}

/** One value or condition of `bound.plan`, as words that fit inside a sentence. */
export function readExpr(expr: Expr, bound: BoundPlan, catalog: Catalog): string {
  return readValue(startReading(bound, catalog), expr);
}
