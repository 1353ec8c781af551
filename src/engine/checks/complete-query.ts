/** What a question takes for granted: that a ranking shows its figure, that things with none count too, that groups go by their names, that namesakes are two, that a day lies in one month, and that growth runs forwards. */
import type { Catalog } from '../catalog/catalog.ts';
import { holdsDates } from '../catalog/contents.ts';
import { entityName } from '../catalog/entities.ts';
import { keyColumns, namingColumns } from '../catalog/naming.ts';
import { isCalendar } from '../catalog/roles.ts';
import { columnIn, rivalKeys, storedColumn, tableAt } from '../query/fields.ts';
import { normalise, unique } from '../query/normal.ts';
import { meaningsAt, writtenOut } from '../query/outputs.ts';
import type { Expr, Node, Pipeline, Query, Stage } from '../query/query.ts';
import { collect, conjuncts, is, ownFields, partsOf, rewrite, rowsOf, stagesOf } from '../query/tree.ts';
import { compact, same } from '../sql/plan/walk.ts';
import { nameWords } from '../text/name-words.ts';
import { MOSTLY_UNIQUE } from './namesakes.ts';

export function completed(query: Query, catalog: Catalog, question = ''): Query {
  if (query.kind === 'combined') return query;
  const ofAnyMonth = /\bof (the |a |each )?month\b/i.test(question);
  const steps = [
    ...(ofAnyMonth ? [] : [withWholeDays]),
    ...(/\b(name|season\w*|of (the )?year|all years)\b/i.test(question) ? [] : [withWholeMonths]),
    ...(/\b(id|code|key|identifier)s?\b|_id\b/i.test(question) ? [] : [withGroupsNamed]),
    withNamesakesApart,
    ...(/\bnames?\b|_name/i.test(question) ? [] : [withOwnersApart]),
    withEmptyGroups,
    withFigures,
    eachOnce,
    growingForwards,
  ];
  return normalise(
    steps.reduce((sofar, step) => step(sofar, catalog), query),
    catalog,
  );
}

/** Where a date is kept as three numbers, "each day" is not the 1st of every month together. */
function withWholeDays(pipeline: Pipeline, catalog: Catalog): Pipeline {
  const [summary] = stagesOf(pipeline, 'summarise');
  const day = summary?.by.find((group) => is(group, 'column') && /^day$/i.test(group.column));
  if (!is(day, 'column') || storedColumn(catalog, day).type !== 'integer') return pipeline;
  const longer = [/^year$/i, /^month$/i].flatMap((unit) =>
    tableAt(catalog, day)
      .columns.filter(({ name, hidden, profile }) => unit.test(name) && !hidden && profile?.distinct !== 1)
      .map(({ name }) => columnIn(day, name)),
  );
  const whole = (values: readonly Expr[]): Expr[] =>
    unique(values.flatMap((value) => (same(value, day) ? [...longer, day] : value)));
  const stages = pipeline.stages.map((stage): Stage => {
    if (stage === summary) return { ...summary, by: whole(summary.by) };
    return stage.kind === 'show' ? { ...stage, values: whole(stage.values) } : stage;
  });
  return { ...pipeline, stages };
}

/** By a calendar's month alone, the Aprils of all years would be one group, and come first. */
function withWholeMonths(pipeline: Pipeline, catalog: Catalog): Pipeline {
  const [summary] = stagesOf(pipeline, 'summarise');
  const [group, other] = (summary?.by ?? [])
    .flatMap(ownFields)
    .filter((field) => isCalendar(tableAt(catalog, field)));
  if (!is(group, 'column') || other || !summary!.by.includes(group)) return pipeline;
  const words = nameWords(group.column).filter((word) => !['name', 'number', 'calendar'].includes(word));
  const unit = (['month', 'quarter'] as const).find((each) => same(words, [each]));
  const day = tableAt(catalog, group).columns.find(
    (each) => holdsDates(each) && !each.profile?.repeats && !each.hidden,
  );
  const later = pipeline.stages.slice(pipeline.stages.indexOf(summary!));
  const isTested = later.some((stage) =>
    collect(stage, 'compare', 'in', 'between').some((test) =>
      ownFields(test).some((field) => same(field, group)),
    ),
  );
  if (!unit || !day || isTested) return pipeline;
  const period: Expr = { kind: 'period', unit, of: columnIn(group, day.name) };
  const stages = pipeline.stages.map((stage) =>
    later.includes(stage) ? rewrite(stage, (part) => (same(part, group) ? period : part)) : stage,
  );
  return { ...pipeline, stages };
}

/** A key stands for the thing that it points at, and a row with no key or name for what it is described as. */
function withGroupsNamed(pipeline: Pipeline, catalog: Catalog): Pipeline {
  const [summary] = stagesOf(pipeline, 'summarise');
  if (!summary) return pipeline;
  const later = pipeline.stages.slice(pipeline.stages.indexOf(summary) + 1).flatMap(partsOf);
  function named(group: Expr): Expr | undefined {
    if (
      !is(group, 'rows', 'column') ||
      group.via ||
      later.some(
        (part) =>
          ['show', 'summarise'].includes(part.kind) ||
          (is(part, 'rows', 'column') && part.table === group.table),
      )
    )
      return undefined;
    const table = tableAt(catalog, group);
    if (group.kind === 'rows') {
      const isBare = keyColumns(catalog, table).length + namingColumns(table).length === 0;
      const label = table.columns.find(({ name, hidden }) => /^(description|name)$/i.test(name) && !hidden);
      return isBare && label ? columnIn(group, label.name) : undefined;
    }
    const { type, profile } = storedColumn(catalog, group);
    const edge = catalog.joins.find(
      ({ from }) => from.table === table.name && same(from.columns, [group.column]),
    );
    // Orphans would lose their groups.
    if (!edge || edge.cardinality === 'many-to-many' || edge.overlap !== 1) return undefined;
    const isOpaque = type === 'integer' || /^[\da-f-]{16,}$/i.test(String(profile?.max));
    const target = tableAt(catalog, edge.to);
    if (
      !isOpaque ||
      target.hidden ||
      namingColumns(target).every(({ name }) => edge.to.columns.includes(name))
    )
      return undefined;
    const via = rivalKeys(catalog, target.name).includes(edge)
      ? { table: table.name, column: group.column }
      : undefined;
    return compact({ ...rowsOf(target.name), via });
  }
  const by = summary.by.map((group) => named(group) ?? group);
  return {
    ...pipeline,
    stages: pipeline.stages.map((stage) => (stage === summary ? { ...summary, by } : stage)),
  };
}

function growingForwards(pipeline: Pipeline): Pipeline {
  const stages = pipeline.stages.map((stage, at): Stage => {
    if (stage.kind !== 'derive' || stage.of.kind !== 'growth') return stage;
    const { left, right } = stage.of;
    const [newer, older] = [left, right].map((side) =>
      collect(writtenOut(side, meaningsAt(pipeline, at)), 'dates'),
    );
    const isBackwards = newer!.length === 1 && older!.length === 1 && newer![0]!.start < older![0]!.start;
    return isBackwards ? { ...stage, of: { ...stage.of, left: right, right: left } } : stage;
  });
  return { ...pipeline, stages };
}

export function withFigures(pipeline: Pipeline): Pipeline {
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
  const columns = show.values
    .filter((value) => is(value, 'column'))
    .filter(({ table, via }) => table === pipeline.table && !via);
  const key = columns.map((column) => storedColumn(catalog, column).per).find(Boolean);
  const isOfIt = (column: Node<'column'>): boolean =>
    column.column === key || storedColumn(catalog, column).per === key;
  if (!key || columns.length < show.values.length || !columns.every(isOfIt)) return pipeline;
  const values = unique([columnIn(columns[0]!, key), ...columns]);
  return { ...pipeline, stages: pipeline.stages.with(-1, { ...show, values, distinct: true }) };
}

/** Grouping another table's rows by a thing's name means by that thing, where a few things share a name. */
function withNamesakesApart(pipeline: Pipeline, catalog: Catalog): Pipeline {
  const [summary, ...later] = stagesOf(pipeline, 'summarise');
  if (!summary || later.length > 0) return pipeline;
  const by = summary.by.map((group) => {
    if (group.kind !== 'column') return group;
    const table = tableAt(catalog, group);
    const naming = namingColumns(table);
    const isByName =
      naming.some(({ name }) => name === group.column) &&
      naming.every(({ name }) => summary.by.some((other) => same(other, columnIn(group, name))));
    const isShared =
      naming.every(({ profile }) => profile?.repeats) &&
      naming.reduce((count, { profile }) => count * (profile?.distinct ?? 0), 1) >=
        MOSTLY_UNIQUE * (table.rowCount ?? 0);
    const isOfOthers = summary.measures.flatMap(ownFields).some((field) => field.table !== table.name);
    const isApart = isByName && isShared && isOfOthers && keyColumns(catalog, table).length > 0;
    return isApart ? compact({ ...rowsOf(table.name), via: group.via }) : group;
  });
  return {
    ...pipeline,
    stages: pipeline.stages.map((stage) => (stage === summary ? { ...summary, by } : stage)),
  };
}

/** In a flat table, `owner_name` stands for the owner, and two of one name have an `owner_id` each. */
function withOwnersApart(pipeline: Pipeline, catalog: Catalog): Pipeline {
  const [summary] = stagesOf(pipeline, 'summarise');
  if (!summary) return pipeline;
  const by = summary.by.flatMap((group) => {
    if (!is(group, 'column')) return group;
    const { name, per, profile } = storedColumn(catalog, group);
    const key = tableAt(catalog, group).columns.find((each) => each.name === per && !each.hidden);
    const isShared =
      key &&
      nameWords(name)
        .join(' ')
        .replace(/ name$/, '') === entityName(key) &&
      Number(key.profile?.distinct) > Number(profile?.distinct);
    return isShared ? [group, columnIn(group, key.name)] : group;
  });
  return {
    ...pipeline,
    stages: pipeline.stages.map((stage) => (stage === summary ? { ...summary, by } : stage)),
  };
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
