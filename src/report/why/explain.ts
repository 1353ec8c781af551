/** Splits a change by each dimension, and ranks the dimensions by how much they concentrate it. It claims no cause. */
import type { Outcome } from '../../engine/answer.ts';
import { keyColumns } from '../../engine/catalog/naming.ts';
import type { Context } from '../../engine/context.ts';
import { createDataset } from '../../engine/dataset.ts';
import type { Cell } from '../../engine/ports.ts';
import { spread, tableAt } from '../../engine/query/fields.ts';
import { inGroup } from '../../engine/query/in-group.ts';
import type { Expr, Field, Pipeline, Query } from '../../engine/query/query.ts';
import { is, keeping } from '../../engine/query/tree.ts';
import { fail, PlanFault } from '../../engine/sql/plan/fault.ts';
import { outcomeOf } from '../run.ts';
import { wordsOf } from '../scope.ts';
import { comparison, sideWords, type Change } from './change.ts';
import { contributionsOf, merged, standsOut, together, usualStray, valueOf } from './contributions.ts';
import type { Contribution, Side, Sides } from './contributions.ts';
import { dimensionsOf } from './dimensions.ts';
import { alwaysAddsUp, partsOf, type Parts } from './parts.ts';

export interface Line extends Contribution {
  readonly label: string;
  /** Whether it stands for all the segments that have no line of their own. */
  readonly isRest?: boolean;
  /** Shows its figures as an ordinary answer. */
  readonly query: Query;
}

export interface Split {
  readonly name: string;
  /** They add up to the change. The first is the one that stands out most. */
  readonly lines: readonly Line[];
  /** How far the first line stands out beyond the others, against the size of the change. Dimensions are ranked by it. */
  readonly concentration: number;
  /** Whether several segments stray about as far as the first. */
  readonly isScattered: boolean;
}

export interface Explanation {
  readonly change: Change;
  readonly query: Query;
  readonly measure: string;
  /** The conditions that hold on both sides, in words. */
  readonly among?: string;
  readonly from: string;
  readonly to: string;
  readonly before: number;
  readonly after: number;
  readonly isRate: boolean;
  readonly splits: readonly Split[];
  /** What puts the comparison in doubt. */
  readonly warnings: readonly string[];
  readonly notes: readonly string[];
  /** The dimensions whose segments overlap, so that their parts would not add up. */
  readonly overlapping: readonly string[];
  /** Those past the most that are tried, and those that could not be run. */
  readonly untried: readonly string[];
}

const most = { dimensions: 24, lines: 8 };
/** A segment that strays this much of the way that the first does is its rival. */
const rivalShare = 0.75;
/** Sums of the same numbers in another order differ by this share at most. */
const noise = 1e-9;

const isNear = (a: number, b: number, size: number): boolean => Math.abs(a - b) <= noise * size;
const sideNames = ['before', 'after'] as const;
const sizeOf = (segments: readonly Sides[], field: keyof Side): number =>
  segments.reduce(
    (sum, { before, after }) => sum + Math.abs(before[field] ?? 0) + Math.abs(after[field] ?? 0),
    0,
  );

function partsQuery(
  { table, kept, before, after }: Change,
  measures: readonly Expr[],
  by: readonly Expr[],
): Pipeline {
  const sides = measures.flatMap((of) => [before, after].map((test): Expr => ({ kind: 'where', of, test })));
  const either = keeping([...kept, { kind: 'or', parts: [before, after] }]);
  return { kind: 'pipeline', table, stages: [...either, { kind: 'summarise', measures: sides, by }] };
}

function sidesIn(cells: readonly Cell[], { bottom, scale }: Parts): Sides {
  const side = (at: number): Side => ({
    top: scale * Number(cells[at] ?? 0),
    ...(bottom && { bottom: Number(cells[at + 2] ?? 0) }),
  });
  return { before: side(0), after: side(1) };
}

/** What the segments leave of the whole. Nothing where they add up to it. */
function remainder(segments: readonly Sides[], whole: Sides): Sides | undefined {
  const found = together(segments);
  const [before, after] = sideNames.map((name): Side => {
    const left = (field: keyof Side): number => {
      const [all, some] = [whole[name][field]!, found[name][field] ?? 0];
      return isNear(all, some, sizeOf(segments, field)) ? 0 : all - some;
    };
    return { top: left('top'), ...(whole[name].bottom !== undefined && { bottom: left('bottom') }) };
  });
  return [before, after].some((side) => side!.top || side!.bottom)
    ? { before: before!, after: after! }
    : undefined;
}

function splitBy(
  field: Field,
  { rows }: Outcome,
  change: Change,
  parts: Parts,
  whole: Sides,
  context: Context,
): Split | 'overlaps' | undefined {
  const { catalog } = context.dataset;
  const values = spread(catalog, field, 'group');
  const name = wordsOf(field, change.table, catalog);
  const segments = rows.map((row) => sidesIn(row.slice(values.length), parts));
  const left = remainder(segments, whole);
  // Rows whose key is empty or leads nowhere are in no segment. Any other difference is a thing counted in several.
  if (left && ![parts.top, parts.bottom ?? parts.top].every((part) => alwaysAddsUp(part, catalog)))
    return 'overlaps';
  const all = left ? [...segments, left] : segments;
  const has = ({ top, bottom }: Side): boolean => Boolean(top || bottom);
  // A column such as an order's number, or the month's name, only tells the two sides apart.
  if (all.length < 2 || !all.some(({ before, after }) => has(before) && has(after))) return undefined;

  const moved = valueOf(whole.after)! - valueOf(whole.before)!;
  const contributions = contributionsOf(all, whole);
  const places = rows.map((_, at) => at);
  const lead = places.reduce((a, b) =>
    standsOut(contributions[b]!, moved) > standsOut(contributions[a]!, moved) ? b : a,
  );
  const size = (at: number): number => Math.abs(contributions[at]!.change);
  const others = places.filter((at) => at !== lead).sort((a, b) => size(b) - size(a));
  const shown = [lead, ...others].slice(0, all.length <= most.lines ? undefined : most.lines - 1);
  const rest = all.map((_, at) => at).filter((at) => !shown.includes(at));

  const key = is(field, 'rows')
    ? keyColumns(catalog, tableAt(catalog, field)).map((column) => column.name)
    : [];
  const isKey = (value: Expr): boolean => is(value, 'column') && key.includes(value.column);
  const namesOf = (row: readonly Cell[]): Cell[] =>
    values.flatMap((value, at) => (isKey(value) && !values.every(isKey) ? [] : [row[at] ?? null]));
  const labels = rows.map((row) =>
    namesOf(row)
      .filter((cell) => cell !== null && cell !== '')
      .join(' '),
  );
  const lines = shown.map((at): Line => {
    const hasNamesake = labels.indexOf(labels[at]!) !== labels.lastIndexOf(labels[at]!);
    const picks = values.flatMap((value, column) =>
      hasNamesake || !isKey(value) || values.every(isKey)
        ? inGroup(value, rows[at]![column] ?? null, catalog)
        : [],
    );
    const label = labels[at] || `no ${name}`;
    return {
      ...contributions[at]!,
      label: hasNamesake && key.length > 0 ? `${label} (${rows[at]![0]})` : label,
      query: comparison({ ...change, kept: [...change.kept, ...picks] }, [], catalog),
    };
  });
  const count = rest.length - Number(left !== undefined);
  const restLine: Line = {
    ...merged(
      rest.map((at) => contributions[at]!),
      together(rest.map((at) => all[at]!)),
    ),
    label: [
      count > 0 && `${count.toLocaleString('en')} ${count === 1 ? 'other' : 'others'}`,
      left && `no ${name}`,
    ]
      .filter(Boolean)
      .join(', and '),
    isRest: true,
    query: comparison(change, [field], catalog),
  };
  const own = standsOut(contributions[lead]!, moved);
  const usual = Math.min(own, usualStray(contributions, contributions[lead]!, moved));
  return {
    name,
    lines: rest.length > 0 ? [...lines, restLine] : lines,
    concentration: Math.sqrt(own ** 2 - usual ** 2) / (Math.abs(moved) || 1),
    isScattered: usual > rivalShare * own,
  };
}

/** Throws a `PlanFault` that says why a change cannot be split. `onProgress` hears the share of the work that is done. */
export async function explain(
  change: Change,
  given: Context,
  onProgress?: (share: number) => void,
): Promise<Explanation> {
  const { database, catalog, findings } = given.dataset;
  const { table, kept, measure } = change;
  const said = wordsOf(measure, table, catalog);
  const unsplittable = `The ${said} is not made of parts that add up. Ask about a total, a count, an average or a rate.`;
  const parts = partsOf(measure, catalog) ?? fail('shape', unsplittable);
  const definitions = [...catalog.definitions, ...(parts.formulas ?? [])];
  const context = parts.formulas
    ? { ...given, dataset: createDataset(database, { ...catalog, definitions }, findings) }
    : given;
  const measures = parts.bottom ? [parts.top, parts.bottom] : [parts.top];
  const [from, to] = sideNames.map((name) => sideWords(change[name], table, given)) as [string, string];

  const query = comparison(change, [], catalog);
  const compared = await outcomeOf(query, given);
  const isWhole = parts.top === measure && !parts.bottom;
  const whole = sidesIn(
    (isWhole ? compared : await outcomeOf(partsQuery(change, measures, []), context)).rows[0] ?? [],
    parts,
  );
  const [before, after] = sideNames.map((name, at) => {
    const value =
      valueOf(whole[name]) ??
      fail('shape', `There are no rows for ${[from, to][at]}, so there is no ${said} to compare.`);
    return isNear(value, Number(compared.rows[0]?.[at] ?? 0), Math.abs(value))
      ? value
      : fail('shape', unsplittable);
  }) as [number, number];

  const fields = dimensionsOf(change, catalog);
  const nameOf = (field: Field): string => wordsOf(field, table, catalog);
  const tried = fields.slice(0, most.dimensions);
  const [splits, overlapping, untried]: [Split[], string[], string[]] = [
    [],
    [],
    fields.slice(most.dimensions).map(nameOf),
  ];
  for (const [at, field] of tried.entries()) {
    onProgress?.((at + 1) / (tried.length + 1));
    const outcome = await outcomeOf(partsQuery(change, measures, [field]), context).catch(
      (error: unknown) => {
        if (!(error instanceof PlanFault)) throw error;
      },
    );
    if (!outcome || outcome.truncated) untried.push(nameOf(field));
    else if (outcome.rows.length > 0) {
      const split = splitBy(field, outcome, change, parts, whole, given);
      if (split === 'overlaps') overlapping.push(nameOf(field));
      else if (split) splits.push(split);
    }
  }
  const bare = parts.bottom ? [] : [from, to].filter((_, at) => [before, after][at] === 0);
  const open = compared.findings.filter(({ repaired }) => !repaired);
  const warnings = open.filter(({ doubt, kind }) => doubt || kind === 'empty' || kind === 'partial-period');
  return {
    change,
    query,
    measure: said,
    among: kept.map((test) => wordsOf(test, table, catalog)).join(' and ') || undefined,
    from,
    to,
    before,
    after,
    isRate: parts.bottom !== undefined,
    // Equal ones keep their order, so that a table's own column comes before its copy in another.
    splits: splits.sort((a, b) =>
      isNear(a.concentration, b.concentration, 1) ? 0 : b.concentration - a.concentration,
    ),
    warnings: [
      ...warnings.map(({ message }) => message),
      ...bare.map((side) => `There is nothing for ${side}. The data may not cover it.`),
    ],
    notes: open.filter((finding) => !warnings.includes(finding)).map(({ message }) => message),
    overlapping,
    untried,
  };
}
