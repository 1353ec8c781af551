/** The function table. It feeds the binder, the lifter, the compiler, the grammar and the reading. */
import { aggregateFunctions, windowFunctions } from './functions/aggregates.ts';
import { dateFunctions } from './functions/dates.ts';
import type { FunctionEntry } from './functions/entry.ts';
import { numberFunctions, textFunctions, valueFunctions } from './functions/scalars.ts';

export interface PlanFunction extends FunctionEntry {
  readonly name: string;
  /** The kind of node that applies it. An aggregate can also be a window. */
  readonly kind: 'call' | 'aggregate' | 'window';
}

function named(kind: PlanFunction['kind'], entries: Record<string, FunctionEntry>): PlanFunction[] {
  return Object.entries(entries).map(([name, entry]) => ({ ...entry, name, kind }));
}

export const planFunctions: readonly PlanFunction[] = [
  ...named('aggregate', aggregateFunctions),
  ...named('window', windowFunctions),
  ...named('call', { ...valueFunctions, ...numberFunctions, ...textFunctions, ...dateFunctions }),
];

const byName = new Map(
  planFunctions.flatMap((entry) =>
    [entry.name, ...(entry.aliases ?? [])].map((name) => [name, entry] as const),
  ),
);

export const functionNames: readonly string[] = [...byName.keys()];

export function functionNamed(name: string): PlanFunction | undefined {
  return byName.get(name.toLowerCase());
}

/** Among templates for different numbers of arguments, the one for `count`, or else the last. */
export function templateFor(templates: string | readonly string[], count: number): string {
  if (typeof templates === 'string') return templates;
  const highest = (template: string): number =>
    Math.max(0, ...[...template.matchAll(/\$(\d)/g)].map((match) => Number(match[1])));
  return templates.find((template) => highest(template) === count) ?? templates.at(-1) ?? '';
}
