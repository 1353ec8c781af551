/** What a question takes for granted: that a ranking shows its figure, and that things with none are counted too. */
import type { Catalog } from '../catalog/catalog.ts';
import { namingColumns } from '../catalog/naming.ts';
import { columnIn, storedColumn, tableAt } from '../query/fields.ts';
import { normalise, unique } from '../query/normal.ts';
import type { Expr, Node, Pipeline, Query, Stage } from '../query/query.ts';
import { collect, conjuncts, is, ownFields, stagesOf } from '../query/tree.ts';

export function completed(query: Query, catalog: Catalog): Query {
  return query.kind === 'combined' ? query : normalise(eachOnce(withFigures(withEmptyGroups(query, catalog)), catalog), catalog);
}

function withFigures(pipeline: Pipeline): Pipeline {
  const show = pipeline.stages.at(-1);
  if (show?.kind !== 'show' || show.distinct) return pipeline;
  const since = pipeline.stages.slice(pipeline.stages.findLastIndex(({ kind }) => kind === 'summarise') + 1);
  const reasons = (stage: Stage): readonly Expr[] => {
    if (stage.kind === 'top') return [...stage.within, ...stage.order.map(({ of }) => of)];
    return stage.kind === 'sort' ? stage.order.map(({ of }) => of) : [];
  };
  const values = unique([...show.values, ...since.flatMap(reasons)]);
  return { ...pipeline, stages: pipeline.stages.with(-1, { ...show, values }) };
}

/** What a flat table repeats on each line of an order or a person is listed once for each of them. */
function eachOnce(pipeline: Pipeline, catalog: Catalog): Pipeline {
  const show = pipeline.stages.at(-1);
  if (show?.kind !== 'show' || show.distinct || stagesOf(pipeline, 'summarise').length > 0) return pipeline;
  const columns = show.values.filter((value) => is(value, 'column')).filter(({ table, via }) => table === pipeline.table && !via);
  const key = columns.map((column) => storedColumn(catalog, column).per).find(Boolean);
  const isOfIt = (column: Node<'column'>): boolean => column.column === key || storedColumn(catalog, column).per === key;
  if (!key || columns.length < show.values.length || !columns.every(isOfIt)) return pipeline;
  const values = unique([columnIn(columns[0]!, key), ...columns]);
  return { ...pipeline, stages: pipeline.stages.with(-1, { ...show, values, distinct: true }) };
}

function withEmptyGroups(pipeline: Pipeline, catalog: Catalog): Pipeline {
  const [summary] = stagesOf(pipeline, 'summarise');
  const [group] = summary?.by ?? [];
  if (!summary || !is(group, 'rows', 'column') || group.via || collect(pipeline, 'has').length > 0)
    return pipeline;
  const { table } = group;
  const namesThings =
    group.kind === 'rows' || namingColumns(tableAt(catalog, group)).some(({ name }) => name === group.column);
  const isOwn = (part: Expr | Stage): boolean => ownFields(part).every((field) => field.table === table);
  const at = pipeline.stages.indexOf(summary);
  const countsOthers = summary.measures.every(
    (measure) =>
      (measure.kind === 'count' || (is(measure, 'aggregate') && measure.fn === 'distinct')) &&
      !isOwn(measure),
  );
  const hidesZeros = (stage: Stage): boolean =>
    (stage.kind === 'top' && stage.order[0]?.down === true) ||
    (stage.kind === 'keep' &&
      conjuncts(stage.test).some(
        (test) => is(test, 'compare') && test.op.startsWith('>') && is(test.right, 'literal'),
      ));
  const isWanted =
    namesThings &&
    countsOthers &&
    [...summary.by, ...pipeline.stages.slice(0, at)].every(isOwn) &&
    !pipeline.stages.slice(at).some(hidesZeros);
  return isWanted ? { ...pipeline, table } : pipeline;
}
