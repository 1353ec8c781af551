/** A pipeline whose last summary is still open: its measures stand written out wherever they are used. */
import type { Catalog } from '../../catalog/catalog.ts';
import { keyColumns } from '../../catalog/naming.ts';
import { compact, same } from '../../sql/plan/walk.ts';
import { isCarried } from '../check.ts';
import { rivalKeys, tableAt } from '../fields.ts';
import { asGroup } from '../lower/grouping.ts';
import { unique } from '../normal.ts';
import type { Expr, Stage } from '../query.ts';
import { isMeasure } from '../sorts.ts';
import { collect, figure, is, isField, isQuery, mapChildren, partsOf, rowsOf, type Part } from '../tree.ts';
import { unsupported } from './reader.ts';

export interface Draft {
  readonly table: string;
  /** All of a list's stages, or those before the open summary. */
  readonly stages: readonly Stage[];
  readonly summary?: { readonly by: readonly Expr[]; readonly after: readonly Stage[] };
  readonly values: readonly Expr[];
}

export function followedBy(draft: Draft, stages: readonly Stage[]): Draft {
  const { summary } = draft;
  if (!summary) return { ...draft, stages: [...draft.stages, ...stages] };
  return { ...draft, summary: { ...summary, after: [...summary.after, ...stages] } };
}

/** The conditions that chose its rows, where nothing else did. */
export function testsOf({ stages }: Draft): Expr[] {
  return stages.map((stage) => (stage.kind === 'keep' ? stage.test : unsupported('this subquery')));
}

export function isPlainMeasure(catalog: Catalog, part: Part): boolean {
  if (!is(part, 'arithmetic')) return isMeasure(catalog, part as Expr);
  const sides = [part.left, part.right].filter(({ kind }) => kind !== 'literal');
  return sides.length > 0 && sides.every((side) => isPlainMeasure(catalog, side));
}

/** A key among the groups stands for its table's rows, where other columns of that table are read. */
function groupsFor(by: readonly Expr[], plain: readonly Expr[], catalog: Catalog): Expr[] {
  const groups = by.map((group) => {
    if (group.kind !== 'column') return group;
    const { table, column, via } = group;
    const edges = catalog.joins.filter(({ from }) => same(from, { table, columns: [column] }));
    const parents = edges.map((edge) =>
      compact({
        ...rowsOf(edge.to.table),
        via: rivalKeys(catalog, edge.to.table).includes(edge) ? { table, column } : undefined,
      }),
    );
    const isKey = same(
      keyColumns(catalog, tableAt(catalog, group)).map(({ name }) => name),
      [column],
    );
    const owners = [...parents, ...(isKey ? [compact({ ...rowsOf(table), via })] : [])];
    return (
      owners.find((rows) => plain.some((value) => !same(value, group) && isCarried([rows], value))) ?? group
    );
  });
  const things = groups.filter(({ kind }) => kind === 'rows');
  const kept = groups.filter((group) => group.kind === 'rows' || !isCarried(things, group));
  return unique([...kept, ...plain.filter((value) => !isCarried(kept, value))]);
}

/** Writes the open summary, and gives a figure to each measure and calculation that is used. */
export function closed(draft: Draft, catalog: Catalog): Draft {
  if (!draft.summary) return draft;
  const { by, after } = draft.summary;
  const show: Stage = { kind: 'show', values: draft.values };
  const used = after.reduceRight<Stage[]>(
    (later, stage) => {
      const isIdle = stage.kind === 'derive' && !later.flatMap(partsOf).some((part) => same(part, stage.of));
      return isIdle ? later : [stage, ...later];
    },
    [show],
  );
  const [measures, plain, derived]: [Expr[], Expr[], Expr[]] = [[], [], []];
  function inMeasures(part: Part): Part {
    if (isField(part)) plain.push(part);
    if (isQuery(part) || by.some((group) => same(group, part))) return asGroup(part as Expr);
    if (is(part, 'overall'))
      return { ...part, of: mapChildren(part.of, inMeasures), within: part.within.map(inMeasures) as Expr[] };
    if (!isPlainMeasure(catalog, part)) return mapChildren(part, inMeasures);
    return figure(measures.findIndex((other) => same(other, part)) + 1 || measures.push(part as Expr));
  }
  function inDerived(part: Part): Part {
    const at = derived.findIndex((other) => same(other, part));
    return at >= 0 ? figure(measures.length + at + 1) : isQuery(part) ? part : mapChildren(part, inDerived);
  }
  const written = used.map((stage) => mapChildren(stage, inMeasures));
  if (by.length === 0 && plain.length > 0) unsupported('a column beside an aggregate');
  if (measures.length === 0) measures.push({ kind: 'count' });
  const stages = written.flatMap((stage) => {
    const numbered = mapChildren(stage, inDerived);
    if (stage.kind !== 'derive') return numbered;
    if (is(inDerived(stage.of), 'figure')) return [];
    derived.push(stage.of);
    return numbered;
  });
  const { values } = stages.pop() as Extract<Stage, { kind: 'show' }>;
  // An earlier figure that is a group has no name here, and is in order as it is.
  const isNeedless = (stage: Stage): boolean =>
    stage.kind === 'sort' &&
    stage.order.every(({ of, down }) => !down && collect(of, 'figure').some(({ n }) => n < 0));
  const summary: Stage = { kind: 'summarise', measures, by: groupsFor(by, plain, catalog) };
  return {
    table: draft.table,
    stages: [...draft.stages, summary, ...stages.filter((stage) => !isNeedless(stage))],
    values,
  };
}
