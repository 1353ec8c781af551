/** A plan's reading as parts, each with the controls that change it. */
import type { Catalog } from '../catalog/catalog.ts';
import { keyName } from '../catalog/lookup.ts';
import { spoken } from '../text/wording.ts';
import { bind } from '../sql/plan/bind.ts';
import { and, conjuncts } from '../sql/plan/build.ts';
import { joinCondition } from '../sql/plan/find-joins.ts';
import { sourceName } from '../sql/plan/names.ts';
import type { Expr, Join, Plan, Source } from '../sql/plan/schema.ts';
import { collect, same, walk, type Path } from '../sql/plan/walk.ts';
import type { Choice, Control, EditableReading, Part } from './controls.ts';
import { filterChoices, filterControls, periodControls } from './filter-controls.ts';
import { groupingsOf } from './groupings.ts';
import { periodStartedBy } from './periods.ts';
import { hasAggregate, mainSelect, outputsOf, tablesOf } from './sources.ts';
import { isGrouped } from '../sql/plan/select-parts.ts';
import {
  choice,
  groupingChoices,
  groupingControls,
  outputControls,
  outputOptions,
  ownFilterOf,
  termLabel,
  type Site,
} from './term-controls.ts';
import { labelOf } from './wording.ts';

const setWords = {
  union: 'together with',
  'union all': 'followed by',
  intersect: 'that are also among',
  except: 'that are not among',
} as const;

/** Empty for a plan that does not bind. */
export function partsOf(plan: Plan, catalog: Catalog): EditableReading {
  const checked = bind(plan, catalog);
  if (!checked.ok) return { parts: [], additions: [] };
  const { bound } = checked;

  function partsAt(query: Plan, at: Path, lead: string): Part[] {
    if (query.kind === 'set') {
      return [
        ...partsAt(query.left, [...at, 'left'], lead),
        ...partsAt(query.right, [...at, 'right'], setWords[query.op]),
      ];
    }
    const site = { select: query, at, bound, catalog };
    const inner =
      query.from?.kind === 'query' ? partsAt(query.from.query, [...at, 'from', 'query'], 'out of') : [];
    const [where, having] = [
      filterParts(query.where, 'where', site),
      filterParts(query.having, 'keeping those where', site),
    ];
    return [
      ...outputParts(lead, site),
      ...groupingParts(site),
      ...where,
      ...having,
      ...orderParts(site),
      ...joinParts(site),
      ...inner,
    ];
  }

  const main = mainSelect(bound.plan);
  return {
    parts: partsAt(bound.plan, [], 'Show'),
    additions: main ? additionsTo({ ...main, bound, catalog }) : [],
  };
}

function outputParts(lead: string, site: Site): Part[] {
  const { select, at } = site;
  const terms = outputsOf(select).filter((term) => !select.groupBy?.some((key) => same(key, term)));
  // With its last figure gone, a grouped query would be a bare list of its groups.
  const isLast = (term: Expr): boolean =>
    terms.filter((other) => hasAggregate(other) === hasAggregate(term)).length < 2;
  const parts = terms.flatMap((term, index): Part[] => [
    {
      kind: 'output',
      lead: index === 0 ? lead : 'and',
      controls: outputControls(term, site),
      ...(at.length === 0 && !isLast(term) && { remove: { kind: 'remove-term', term, at } }),
    },
    // The measure is nothing without its condition, and another column could bring a join that changes its other rows.
    ...filterParts(ownFilterOf(term), 'of those where', site).map(({ remove, controls, ...part }) => ({
      ...part,
      controls: controls.map((control) =>
        control.name === 'Column' ? { ...control, choices: [] } : control,
      ),
    })),
  ]);
  if (!select.distinct) return parts;
  const controls = [{ name: 'Repeats', label: 'without repeats' }];
  return [
    ...parts,
    { kind: 'output', lead: '', controls, remove: { kind: 'distinct', distinct: false, at } },
  ];
}

function groupingParts(site: Site): Part[] {
  const { select, at, catalog } = site;
  const showsOnlyKeys = outputsOf(select).every((term) => select.groupBy?.some((key) => same(key, term)));
  return groupingsOf(select, catalog).map(({ keys, rowsOf }, index) => ({
    kind: 'grouping',
    lead: index > 0 ? 'and' : showsOnlyKeys ? 'Show each' : 'for each',
    controls: groupingControls(keys, rowsOf, site),
    ...(at.length === 0 && { remove: { kind: 'grouping', from: keys, to: [], shown: [], at } }),
  }));
}

function filterParts(clause: Expr | undefined, firstLead: string, site: Site): Part[] {
  const partsFor = (condition: Expr, lead: string): Part[] => {
    if (condition.kind === 'or' && condition.operands.every(({ kind }) => kind !== 'and')) {
      return condition.operands.flatMap((operand, index) =>
        partsFor(operand, index === 0 ? `${lead} either` : 'or'),
      );
    }
    const remove = { kind: 'filter', from: condition, at: site.at } as const;
    return (
      relatedParts(condition, lead, site) ?? [
        { kind: 'filter', lead, controls: filterControls(condition, site), remove },
      ]
    );
  };
  const conditions = conjuncts(clause).filter((condition) => !correlates(condition, site));
  const periods = conditions.flatMap((condition) =>
    hasAggregate(condition) ? [] : (periodStartedBy(condition, conditions) ?? []),
  );
  return conditions
    .filter((condition) => !periods.some(({ bounds }) => bounds[1] === condition))
    .flatMap((condition, index): Part[] => {
      const lead = index === 0 ? firstLead : 'and';
      const period = periods.find(({ bounds }) => bounds[0] === condition);
      if (!period) return partsFor(condition, lead);
      const remove = { kind: 'filter', from: and(...period.bounds), at: site.at } as const;
      return [{ kind: 'filter', lead, controls: periodControls(period, site), remove }];
    });
}

/** Whether it ties a subquery to the row outside, and so is no filter to change. */
function correlates(condition: Expr, { select, catalog, at }: Site): boolean {
  if (!at.includes('where') && !at.includes('having')) return false;
  const own = tablesOf(select, catalog).map(({ source }) => source);
  return collect(condition, 'column').some(({ source }) => source !== undefined && !own.includes(source));
}

/** "It has some orders", followed by the conditions on those orders. */
function relatedParts(condition: Expr, lead: string, site: Site): Part[] | undefined {
  if (condition.kind !== 'exists' || condition.query.kind !== 'select' || !condition.query.from)
    return undefined;
  const { query, negated } = condition;
  if (isGrouped(query)) return undefined;
  let at: Path = [];
  walk(site.select, (node, path) => {
    if (node === query) at = [...site.at, ...path];
  });
  const words = (lacks: boolean | undefined): string => (lacks ? 'it has no' : 'it has some');
  const opposite = choice(
    site,
    { label: words(!negated) },
    { kind: 'filter', from: condition, to: { ...condition, negated: !negated } },
  );
  const controls = [
    { name: 'Operator', label: words(negated), choices: [opposite] },
    { name: 'Table', label: sourceLabel(condition.query.from) },
  ];
  const remove = { kind: 'filter', from: condition, at: site.at } as const;
  const inner = filterParts(query.where, 'whose', { ...site, select: query, at });
  return [
    { kind: 'filter', lead, controls, remove },
    ...inner.map((part, index) => (index > 0 && part.lead === 'and' ? { ...part, lead: 'and whose' } : part)),
  ];
}

function sourceLabel(source: Source): string {
  return spoken(source.kind === 'table' ? source.table : source.alias);
}

function sortChoices(site: Site, index: number): Choice[] {
  const { select } = site;
  const { orderBy = [] } = select;
  const shown = outputsOf(select).map((expr) => ({ label: termLabel(expr, site), expr }));
  const others = select.distinct
    ? []
    : outputOptions(site).filter(({ expr }) => !shown.some((own) => same(own.expr, expr)));
  return [...shown, ...others]
    .filter(({ expr }) => !orderBy.some((ordering) => same(ordering.expr, expr)))
    .map((option) => {
      const descending = orderBy[index]?.descending ?? hasAggregate(option.expr);
      return choice(site, option, {
        kind: 'order',
        orderBy: orderBy.toSpliced(index, 1, { expr: option.expr, descending }),
      });
    });
}

function limitControl({ select, at }: Site, label: string): Control {
  return {
    name: 'Limit',
    label,
    input: { type: 'number', value: String(select.limit ?? 10), edit: { kind: 'limit', at } },
  };
}

function orderParts(site: Site): Part[] {
  const { select, at } = site;
  const { orderBy = [], limit } = select;
  const parts = orderBy.map((ordering, index): Part => {
    const words = (descending: boolean | undefined): string => (descending ? 'descending' : 'ascending');
    const reversed = orderBy.with(index, { ...ordering, descending: !ordering.descending });
    const opposite = choice(
      site,
      { label: words(!ordering.descending) },
      { kind: 'order', orderBy: reversed },
    );
    return {
      kind: 'order',
      lead: index === 0 ? 'sorted by' : 'then by',
      controls: [
        { name: 'Sort by', label: termLabel(ordering.expr, site), choices: sortChoices(site, index) },
        { name: 'Direction', label: words(ordering.descending), choices: [opposite] },
      ],
      remove: { kind: 'order', orderBy: orderBy.toSpliced(index, 1), at },
    };
  });
  if (limit === undefined) return parts;
  const lead = select.offset ? `skipping ${select.offset}, the next` : 'the first';
  return [
    ...parts,
    {
      kind: 'limit',
      lead,
      controls: [limitControl(site, String(limit))],
      remove: { kind: 'limit', limit: null, at },
    },
  ];
}

function joinParts(site: Site): Part[] {
  const { select } = site;
  const words = (type: Join['type']): string =>
    type === 'inner' ? 'matched rows only' : 'keeping unmatched rows';
  return (select.joins ?? []).map((join, index): Part => {
    const other = join.type === 'inner' ? 'left' : 'inner';
    const retyped = choice(
      site,
      { label: words(other) },
      { kind: 'join', index, join: { ...join, type: other } },
    );
    const table = { name: 'Table', label: sourceLabel(join.source) };
    return {
      kind: 'join',
      lead: index === 0 && select.from ? `from ${sourceLabel(select.from)} with` : 'and with',
      controls: join.on
        ? [
            table,
            keyControl(join, index, site),
            { name: 'Rows', label: words(join.type), choices: [retyped] },
          ]
        : [table],
    };
  });
}

/** The keys by which the joined table could be reached from the tables before it. */
function keyControl(join: Join, index: number, site: Site): Control {
  const { select, bound, catalog } = site;
  const places = tablesOf({ ...select, joins: select.joins?.slice(0, index + 1) }, catalog);
  const own = sourceName(join.source);
  const readColumns = (condition: Expr | undefined): string =>
    (condition ? collect(condition, 'column') : [])
      .map(({ source, name }) => `${source}.${name}`)
      .sort()
      .join();
  const keys = catalog.joins.flatMap((edge) =>
    places.flatMap((from) =>
      places
        .filter((to) => from.table.name === edge.from.table && to.table.name === edge.to.table)
        .filter((to) => (from.source === own) !== (to.source === own))
        .map((to) => ({
          label: `by ${keyName({ ...edge.from, table: from.source })}`,
          on: joinCondition(edge, from.source, to.source),
        })),
    ),
  );
  const current = keys.find(({ on }) => readColumns(on) === readColumns(join.on));
  if (!current) return { name: 'Key', label: join.on ? `where ${labelOf(join.on, bound, catalog)}` : '' };
  const choices = keys
    .filter((key) => key !== current)
    .map(({ label, on }) => choice(site, { label }, { kind: 'join', index, join: { ...join, on } }));
  return { name: 'Key', label: current.label, ...(choices.length > 0 && { choices }) };
}

function additionsTo(site: Site): Control[] {
  const { select, at } = site;
  const filter = { name: 'Add a filter', label: 'Filter', choices: filterChoices(undefined, site) };
  if (at.length > 0) return [filter];
  const shown = outputsOf(select);
  const columns = outputOptions(site)
    .filter(({ expr }) => !shown.some((own) => same(own, expr)))
    .map((option) => choice(site, option, { kind: 'add-output', term: option.expr }));
  const hasManyRows = !isGrouped(select) || Boolean(select.groupBy?.length);
  const controls: Control[] = [
    filter,
    { name: 'Add a grouping', label: 'Group', choices: groupingChoices([], site) },
    { name: 'Add a column', label: 'Column', choices: columns },
    ...(hasManyRows
      ? [{ name: 'Add an order', label: 'Sort', choices: sortChoices(site, select.orderBy?.length ?? 0) }]
      : []),
    ...(hasManyRows && select.limit === undefined ? [limitControl(site, 'Limit')] : []),
  ];
  return controls.filter(({ choices }) => choices?.length !== 0);
}
