/** A bound plan in plain English. */
import type { Catalog } from '../catalog/catalog.ts';
import type { BoundPlan } from './bound.ts';
import { merged, type ReadingPart, say, sentence, textOf } from './reading/phrase.ts';
import { readValue } from './reading/read-expr.ts';
import { readQuery } from './reading/read-query.ts';
import type { Reader } from './reading/reader.ts';
import type { Expr } from './schema.ts';

export type { ReadingPart };

function startReading(bound: BoundPlan, catalog: Catalog): Reader {
  return { bound, catalog, steps: [], named: new Map() };
}

/** The reading in pieces, each with the path of what it says, so that it can be shown as controls. */
export function readParts(bound: BoundPlan, catalog: Catalog): ReadingPart[] {
  const reader = startReading(bound, catalog);
  const answer = readQuery(reader, bound.plan, []);
  if (reader.steps.length === 0) return merged(sentence(answer));
  const steps = reader.steps.flatMap((step, index) => say`Step ${String(index + 1)}: ${step}. `);
  return merged(say`${steps}Answer: ${answer}.`);
}

export function readPlan(bound: BoundPlan, catalog: Catalog): string {
  return textOf(readParts(bound, catalog));
}

/** One value or condition of `bound.plan`, as words that fit inside a sentence. */
export function readExpr(expr: Expr, bound: BoundPlan, catalog: Catalog): string {
  return textOf(readValue(startReading(bound, catalog), expr, []));
}
