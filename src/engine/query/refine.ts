/** Changes a Query at one place. What depends on that place follows it or goes, and the rest stays as it was. */
import type { Catalog } from '../catalog/catalog.ts';
import { mustBind } from '../sql/plan/bind.ts';
import { orFailure } from '../sql/plan/fault.ts';
import { partAt, replaceAt, same, type Path } from '../sql/plan/walk.ts';
import { isCarried, sightAt } from './check.ts';
import { lower } from './lower/lower.ts';
import { normalise } from './normal.ts';
import { meaningsAt, shownValues } from './outputs.ts';
import type { Expr, Pipeline, Query, Stage, StageOf } from './query.ts';
import { sidesOf } from './sides.ts';
import { collect, figure, is, isField, isQuery, mapChildren, ownFields, walk, type Part } from './tree.ts';
import { usualTable } from './usual-table.ts';

export type Edit =
  /** `path` leads to a pipeline. The stage joins the one of its kind, or goes where it belongs. */
  | { readonly op: 'add'; readonly path: Path; readonly stage: Stage }
  | { readonly op: 'replace'; readonly path: Path; readonly node: unknown }
  | { readonly op: 'drop'; readonly path: Path };

type PartEdit = Exclude<Edit, { op: 'add' }>;

/** Gives the normal form, or throws a `PlanFault` where the result could not run. */
export function refine(query: Query, edits: readonly Edit[], catalog: Catalog): Query {
  const refined = normalise(
    edits.reduce((current, edit) => applied(current, edit, catalog), query),
    catalog,
  );
  mustBind(lower(refined, catalog).plan, catalog);
  return refined;
}

/** The way to the innermost pipeline that `path` goes into. */
export function pipelinePath(path: Path): Path | undefined {
  return path.includes('stages') ? path.slice(0, path.lastIndexOf('stages')) : undefined;
}

function applied(query: Query, edit: Edit, catalog: Catalog): Query {
  const root = edit.op === 'add' ? edit.path : pipelinePath(edit.path);
  if (!root) return edit.op === 'replace' ? replaceAt(query, edit.path, edit.node) : query;
  const before = partAt(query, root) as Pipeline;
  const path = edit.path.slice(root.length);
  const after =
    edit.op === 'add' ? added(before, edit.stage) : onAllSides(before, { ...edit, path }, catalog);
  return replaceAt(query, root, rehomed(before, after, catalog));
}

function edited(pipeline: Pipeline, edit: PartEdit, catalog: Catalog): Pipeline {
  return edit.op === 'drop'
    ? mended(dropped(pipeline, edit.path), Number(edit.path[1]), catalog)
    : replaced(pipeline, edit.path, edit.node, catalog);
}

/** The reading says once what the sides of a comparison share, so a change to that is a change to all of them. */
function onAllSides(pipeline: Pipeline, edit: PartEdit, catalog: Catalog): Pipeline {
  const [list, inner] = [edit.path.slice(0, 3), edit.path.slice(4)];
  const sides = list[2] === 'measures' && inner.length > 0 && sidesOf(partAt(pipeline, list) as Expr[]);
  if (!sides) return edited(pipeline, edit, catalog);
  if (same(inner, sides.path))
    return edited(pipeline, edit.op === 'drop' ? { ...edit, path: edit.path.slice(0, 4) } : edit, catalog);

  const [first, ...others] = sides.values;
  const dropSecond: PartEdit = { op: 'drop', path: [...list, 1] };
  const alone = others.reduce((rest) => edited(rest, dropSecond, catalog), pipeline);
  const changed = edited(alone, edit, catalog);
  const measure = partAt(changed, [...list, 0]) as Expr | undefined;
  const places: Path[] = [];
  if (measure)
    walk(measure, (part, path) => void (path[0] === 'test' && same(part, first) && places.push(path)));
  // With its condition gone, there is nothing left to compare.
  if (places.length === 0) return changed;
  const place = places.find((path) => same(path, sides.path)) ?? places[0]!;
  const measures = sides.values.map((value) => replaceAt(measure, place, value));
  return replaceAt(pipeline, list, measures);
}

/** A summary stays about the table of its first measure, unless its own table was chosen for a reason. */
function rehomed(before: Pipeline, after: Pipeline, catalog: Catalog): Pipeline {
  const { table, stages } = after;
  const isSummary = stages.find(({ kind }) => kind !== 'keep')?.kind === 'summarise';
  if (!isSummary || collect(after, 'has').length > 0) return after;
  const isRead = stages.flatMap(ownFields).some((field) => field.table === table);
  const isChosen = isRead && usualTable(before.stages, catalog) !== table;
  return isChosen ? after : { ...after, table: usualTable(stages, catalog) ?? table };
}

function withParts(stage: Stage, change: (part: Expr) => Expr | false): Stage {
  const visit = (part: Part): Part =>
    isQuery(part) ? part : change(part as Expr) || mapChildren(part, visit);
  return mapChildren(stage, visit);
}

/** Gives new numbers to the figures that the stages from `from` on can see. Figure 0 is one that has gone. */
function renumbered(pipeline: Pipeline, from: number, number: (n: number) => number): Pipeline {
  const end = pipeline.stages.findIndex(({ kind }, at) => at >= from && kind === 'summarise');
  const stages = pipeline.stages.map((stage, at) =>
    at < from || (end >= 0 && at > end)
      ? stage
      : withParts(stage, (part) => is(part, 'figure') && figure(number(part.n))),
  );
  return { ...pipeline, stages };
}

function added(pipeline: Pipeline, stage: Stage): Pipeline {
  const { stages } = pipeline;
  const after = (...kinds: Stage['kind'][]): number =>
    stages.findLastIndex(({ kind }) => kinds.includes(kind)) + 1;
  const inserted = (at: number, replacing = 0): Pipeline => ({
    ...pipeline,
    stages: stages.toSpliced(at, replacing, stage),
  });
  const end = stages.length - Number(stages.at(-1)?.kind === 'show');
  const last = stages[end - 1];
  const showing = (changed: Pipeline, values: readonly Expr[]): Pipeline =>
    end < stages.length ? added(changed, { kind: 'show', values }) : changed;
  switch (stage.kind) {
    case 'keep': {
      const rows = [...stages, undefined].findIndex((each) => each?.kind !== 'keep');
      return inserted(collect(stage, 'figure').length > 0 ? after('summarise', 'derive', 'keep') : rows);
    }
    case 'derive':
      return showing(inserted(after('summarise', 'derive')), [figure(meaningsAt(pipeline, end).length + 1)]);
    case 'summarise': {
      const at = after('summarise') - 1;
      if (at < 0) return inserted(end, 1);
      const { length } = (stages[at] as StageOf<'summarise'>).measures;
      const moved = renumbered(pipeline, at + 1, (n) => (n > length ? n + stage.measures.length : n));
      // A later summary sees only the groups of the one before, so each gains the new ones.
      const merged = moved.stages.map((each, index): Stage => {
        if (each.kind !== 'summarise') return each;
        const measures = [...each.measures, ...(index === at ? stage.measures : [])];
        return { ...each, measures, by: [...each.by, ...stage.by] };
      });
      const figures = stage.measures.map((_, index) => figure(length + index + 1));
      return showing({ ...pipeline, stages: merged }, [...stage.by, ...figures]);
    }
    case 'show': {
      const show = { ...stages[end], ...stage, values: [...shownValues(pipeline), ...stage.values] };
      return { ...pipeline, stages: stages.toSpliced(end, 1, show) };
    }
    case 'sort':
      return last?.kind === 'sort'
        ? replaceAt(pipeline, ['stages', end - 1, 'order'], [...last.order, ...stage.order])
        : inserted(end);
    case 'top':
      return last?.kind === 'top' ? inserted(end - 1, 1) : inserted(end);
  }
}

function replaced(pipeline: Pipeline, path: Path, node: unknown, catalog: Catalog): Pipeline {
  const changed = replaceAt(pipeline, path, node);
  if (path[2] !== 'by') return changed;
  const at = Number(path[1]);
  const [old, group] = [pipeline, changed].map((each) => partAt(each, path.slice(0, 4)) as Expr);
  const { by } = changed.stages[at] as StageOf<'summarise'>;
  const follows = (part: Expr): boolean =>
    !is(part, 'figure') && isCarried([old!], part) && !isCarried(by, part);
  // A condition was about the old group's values, and does not pass to the new one.
  const stages = changed.stages.map((stage, index) =>
    index > at && stage.kind !== 'keep' ? withParts(stage, (part) => follows(part) && group!) : stage,
  );
  return mended({ ...changed, stages }, at + 1, catalog);
}

/** A node that cannot stand without the part goes with it. */
function dropped(pipeline: Pipeline, path: Path): Pipeline {
  const [at, field, up] = [Number(path[1]), path.at(-1), path.slice(0, -1)];
  const stage = pipeline.stages[at]!;
  const without = replaceAt(pipeline, path, undefined);
  const closing = (gone: number) => (n: number) => (n === gone ? 0 : n - Number(n > gone));
  if (path.length === 2) {
    if (stage.kind === 'summarise') return renumbered(without, at, () => 0);
    if (stage.kind !== 'derive') return without;
    return renumbered(without, at, closing(meaningsAt(pipeline, at).length + 1));
  }
  const parent = partAt(pipeline, up) as Part | Part[];
  if (Array.isArray(parent)) {
    const siblings =
      stage.kind === 'summarise' && path.length === 4 ? [...stage.measures, ...stage.by] : parent;
    if (siblings.length === 1 && up.at(-1) !== 'within') return dropped(pipeline, up.slice(0, -1));
    return up.at(-1) === 'measures' ? renumbered(without, at + 1, closing(Number(field) + 1)) : without;
  }
  if (field === 'skip' || field === 'lag') return without;
  if (field === 'test' && is(parent, 'has') && parent.of.kind === 'rows') return without;
  if (field === 'test' && is(parent, 'where', 'rate')) return replaceAt(pipeline, up, parent.of);
  if (field === 'count' && parent.kind === 'top' && parent.order.length > 0)
    return replaceAt(pipeline, up, { kind: 'sort', order: parent.order });
  const other = is(parent, 'arithmetic') && parent[field === 'left' ? 'right' : 'left'];
  return other && !is(other, 'literal', 'figure') ? replaceAt(pipeline, up, other) : dropped(pipeline, up);
}

/** Drops, from the stage at `at` on, whatever has lost what it was about. */
function mended(pipeline: Pipeline, at: number, catalog: Catalog): Pipeline {
  const stage = pipeline.stages[at];
  if (!stage) return pipeline;
  const { groups, figures } = sightAt(catalog, pipeline, at);
  const lowered = orFailure(() => lower({ ...pipeline, stages: pipeline.stages.slice(0, at + 1) }, catalog));
  const ordersOneRow = groups?.length === 0 && 'order' in stage;
  if (!('errors' in lowered) && !ordersOneRow) return mended(pipeline, at + 1, catalog);
  const lost: Path[] = [];
  walk(stage, (part, path) => {
    if (isQuery(part) || (groups && isCarried(groups, part as Expr))) return false;
    if (is(part, 'figure') ? !figures[part.n - 1] : groups && isField(part)) lost.push(path);
  });
  return mended(dropped(pipeline, ['stages', at, ...(lost[0] ?? [])]), at, catalog);
}
