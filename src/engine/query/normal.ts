/** One tree for each meaning, so that equal readings are seen to be equal. */
import type { Catalog } from '../catalog/catalog.ts';
import { yesValues } from '../catalog/contents.ts';
import { compact, same } from '../sql/plan/walk.ts';
import { storedColumn, tableAt } from './fields.ts';
import type { Expr, Node, Pipeline, Query, Stage } from './query.ts';
import { sortOf } from './sorts.ts';
import {
  allOf,
  collect,
  conjuncts,
  figure,
  is,
  isField,
  keeping,
  mapChildren,
  ownFields,
  rewrite,
  rowsOf,
  type Part,
} from './tree.ts';

export function normalise(query: Query, catalog: Catalog): Query {
  return rewrite(query, (part) => (part.kind === 'pipeline' ? inOrder(part) : simplified(part, catalog)));
}

export function unique<Item>(items: readonly Item[]): Item[] {
  return items.filter((item, at) => items.findIndex((other) => same(other, item)) === at);
}

export function negated(of: Expr): Expr {
  if (of.kind === 'not') return of.of;
  const isEquality = of.kind === 'compare' && (of.op === '=' || of.op === '<>');
  return isEquality ? { ...of, op: of.op === '=' ? '<>' : '=' } : { kind: 'not', of };
}

export function oneOf(of: Expr, given: readonly Expr[]): Expr {
  const values = unique(given);
  return values.length > 1
    ? { kind: 'in', of, values }
    : { kind: 'compare', op: '=', left: of, right: values[0]! };
}

/** The value and the constants of `a = 1` or `a in (1, 2)`. */
export function membership(test: Expr): Pick<Node<'in'>, 'of' | 'values'> | undefined {
  if (test.kind === 'in') return test;
  const isEquality =
    test.kind === 'compare' && test.op === '=' && is(test.right, 'literal', 'dates', 'relative');
  return isEquality ? { of: test.left, values: [test.right] } : undefined;
}

/** Where a column stands in the catalog. */
function placeOf(field: Node<'column'>, catalog: Catalog): number {
  const table = tableAt(catalog, field);
  return (
    catalog.tables.indexOf(table) + table.columns.indexOf(storedColumn(catalog, field)) / table.columns.length
  );
}

/** The rows that two lists of one keyed table share are those that meet both conditions. */
function metByBoth(first: Pipeline, second: Pipeline, catalog: Catalog): Pipeline | undefined {
  const rows = rowsOf(first.table);
  const show: Stage = { kind: 'show', values: [rows] };
  const tests = [first, second].flatMap(({ table, stages: [keep, ...rest] }) =>
    table === first.table && keep?.kind === 'keep' && same(rest, [show]) ? [keep.test] : [],
  );
  const isOwn = tests.flatMap(ownFields).every(({ table, via }) => table === first.table && !via);
  const isPlain = tests.every((test) => collect(test, 'overall').length === 0);
  if (tests.length < 2 || !isOwn || !isPlain || tableAt(catalog, rows).primaryKey.length === 0)
    return undefined;
  return { ...first, stages: [...keeping(unique(tests.flatMap(conjuncts))), show] };
}

function simplified(part: Part, catalog: Catalog): Part {
  switch (part.kind) {
    case 'combined':
      return part.op === 'intersect' ? (metByBoth(part.first, part.second, catalog) ?? part) : part;
    case 'and':
      return allOf(unique(conjuncts(part)))!;
    case 'or': {
      const parts = unique(part.parts.flatMap((each) => (each.kind === 'or' ? each.parts : [each])));
      const lists = parts.map(membership);
      if (lists.every((list) => list && same(list.of, lists[0]!.of)))
        return oneOf(
          lists[0]!.of,
          lists.flatMap((list) => list!.values),
        );
      return parts.length > 1 ? { kind: 'or', parts } : parts[0]!;
    }
    case 'not':
      return negated(part.of);
    case 'in':
      return unique(part.values).length > 1
        ? oneOf(part.of, part.values)
        : simplified(oneOf(part.of, part.values), catalog);
    case 'compare': {
      const { left, op, right } = part;
      const yes = left.kind === 'column' && yesValues(storedColumn(catalog, left));
      if (!yes || right.kind !== 'literal' || (op !== '=' && op !== '<>')) return part;
      const test: Expr = { kind: 'yes', of: left };
      const isYes = right.value === true || yes.some((value) => String(value) === String(right.value));
      const isStored = storedColumn(catalog, left).profile?.frequent.some(
        ({ value }) => value === right.value,
      );
      if (!isYes && !isStored && right.value !== false) return part;
      return isYes === (op === '=') ? test : negated(test);
    }
    case 'count':
      return part.of?.kind === 'column' ? { kind: 'aggregate', fn: 'distinct', of: part.of } : part;
    case 'aggregate':
      return part.fn === 'distinct' && part.of.kind === 'rows' ? { kind: 'count', of: part.of } : part;
    case 'where':
      if (part.of.kind !== 'where') return part;
      return { ...part.of, test: allOf(unique([part.of.test, part.test].flatMap(conjuncts)))! };
    case 'arithmetic': {
      const { op, left, right } = part;
      const isReversed =
        left.kind === 'column' && right.kind === 'column' && placeOf(left, catalog) > placeOf(right, catalog);
      if (isReversed && (op === '+' || op === '*')) return { ...part, left: right, right: left };
      const areDates = [part.left, part.right].every(
        (side) => isField(side) && sortOf(catalog, side) === 'date',
      );
      return areDates && part.op === '-'
        ? { kind: 'duration', unit: 'day', left: part.right, right: part.left }
        : part;
    }
    case 'summarise':
      return { ...part, by: unique(part.by) };
    default:
      return part;
  }
}

/** After a summary, a measure of it is its figure, and what is counted is its groups. */
function afterSummary(stage: Stage, measures: readonly Expr[]): Stage {
  function inTerms(part: Part): Part {
    if (part.kind === 'pipeline') return part;
    const at = stage.kind === 'summarise' ? -1 : measures.findIndex((measure) => same(measure, part));
    // A measure of earlier figures or groups is written the same as one of this summary's own.
    const isOfRows = collect(part, 'figure').length === 0 && !(part.kind === 'count' && !part.of);
    if (at >= 0 && isOfRows) return figure(at + 1);
    return part.kind === 'count' && stage.kind === 'summarise'
      ? { kind: 'count' }
      : mapChildren(part, inTerms);
  }
  return mapChildren(stage, inTerms);
}

function inOrder(pipeline: Pipeline): Pipeline {
  const stages: Stage[] = [];
  const shows = pipeline.stages.filter((stage) => stage.kind === 'show').slice(-1);
  const rest = pipeline.stages.filter((stage) => stage.kind !== 'show');
  const isSummary = rest.some(({ kind }) => kind === 'summarise');
  if (!isSummary && shows.length === 0) shows.push({ kind: 'show', values: [rowsOf(pipeline.table)] });
  for (const written of [...rest, ...shows]) {
    const summary = stages.findLast((stage) => stage.kind === 'summarise');
    let stage = summary ? afterSummary(written, summary.measures) : overRows(written, pipeline.table);
    const last = stages.at(-1);
    const readsKept = summary && collect(stage, 'overall').length > 0;
    if (stage.kind === 'keep' && last?.kind === 'keep' && !readsKept) {
      stage = keeping(unique([last.test, stage.test].flatMap(conjuncts)))[0]!;
      stages.pop();
    } else if (last?.kind === 'sort' && ['sort', 'top', 'summarise'].includes(stage.kind)) {
      if (stage.kind === 'top' && stage.order.length === 0) stage = { ...stage, order: last.order };
      stages.pop();
    }
    if (stage.kind === 'show' && summary && showsAll(stage, stages)) continue;
    stages.push(stage.kind === 'show' ? compact({ ...stage, values: unique(stage.values) }) : stage);
  }
  return { ...pipeline, stages };
}

/** Before a summary, what is counted is the table's rows, and a query for one bare measure is `overall`. */
function overRows(stage: Stage, table: string): Stage {
  function plain(part: Part): Part {
    if (part.kind === 'pipeline') return part;
    if (part.kind === 'count' && !part.of) return { kind: 'count', of: rowsOf(table) };
    if (part.kind !== 'one' || part.query.kind !== 'pipeline') return mapChildren(part, plain);
    const [only, ...more] = part.query.stages;
    const [of, ...others] = only?.kind === 'summarise' ? [...only.measures, ...only.by] : [];
    const isBare = of && more.length + others.length === 0 && ownFields(of)[0]?.table === part.query.table;
    return isBare ? { kind: 'overall', of, within: [] } : part;
  }
  return mapChildren(stage, plain);
}

/** What a summary shows when nothing else is said: its groups, then its figures. */
export function summaryValues(stages: readonly Stage[]): Expr[] {
  const at = stages.findLastIndex(({ kind }) => kind === 'summarise');
  const summary = stages[at];
  if (summary?.kind !== 'summarise') return [];
  const figures = [...summary.measures, ...stages.slice(at).filter(({ kind }) => kind === 'derive')];
  return [...summary.by, ...figures.map((_, index) => figure(index + 1))];
}

function showsAll({ values, distinct }: Extract<Stage, { kind: 'show' }>, before: readonly Stage[]): boolean {
  const all = summaryValues(before);
  return (
    !distinct && unique([...values, ...all]).length === all.length && unique(values).length === all.length
  );
}
