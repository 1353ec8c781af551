/** Rewrites that give one meaning one label. Each is kept only if the rows stay the gold ones. */
import type { Catalog } from '../../src/engine/catalog/catalog.ts';
import type { Links } from '../../src/engine/link/links.ts';
import { rivalKeys } from '../../src/engine/query/fields.ts';
import { negated } from '../../src/engine/query/normal.ts';
import { shownValues } from '../../src/engine/query/outputs.ts';
import type { Expr, Pipeline, Query, Stage } from '../../src/engine/query/query.ts';
import {
  allOf,
  conjuncts,
  is,
  isField,
  keeping,
  ownFields,
  rewrite,
  rowsOf,
  stagesOf,
  type Part,
} from '../../src/engine/query/tree.ts';
import { usualTable } from '../../src/engine/query/usual-table.ts';
import { compact, same } from '../../src/engine/sql/plan/walk.ts';

type Change = (part: Part, catalog: Catalog, links: Links) => Part;
export type Rewrite = (query: Query, catalog: Catalog, links: Links) => Query;

const everywhere =
  (change: Change): Rewrite =>
  (query, catalog, links) =>
    rewrite(query, (part) => change(part, catalog, links));

const inPipelines = (change: (pipeline: Pipeline, catalog: Catalog) => Pipeline): Rewrite =>
  everywhere((part, catalog) => (part.kind === 'pipeline' ? change(part, catalog) : part));

export const filterOf = ({ stages: [first] }: Pipeline): Expr | undefined =>
  first?.kind === 'keep' ? first.test : undefined;

export function withTests(pipeline: Pipeline, tests: readonly Expr[]): Pipeline {
  return { ...pipeline, stages: [...keeping(tests), ...pipeline.stages.slice(filterOf(pipeline) ? 1 : 0)] };
}

/** "a AND b OR c" is nearly always a slip for "a AND (b OR c)". */
export const spokenOr = everywhere((part) => {
  const [first, ...rest] = part.kind === 'or' ? part.parts : [];
  if (first?.kind !== 'and' || rest.some(({ kind }) => kind === 'and')) return part;
  return allOf([...first.parts.slice(0, -1), { kind: 'or', parts: [first.parts.at(-1)!, ...rest] }])!;
});

const groupByShown = inPipelines((pipeline) => {
  const by = shownValues(pipeline).filter(isField);
  const regrouped = (stage: Stage): Stage =>
    stage.kind === 'summarise' && stage.by.length > 0 ? { ...stage, by } : stage;
  return by.length > 0 && stagesOf(pipeline, 'summarise').length === 1
    ? { ...pipeline, stages: pipeline.stages.map(regrouped) }
    : pipeline;
});

const countRows = everywhere((part) =>
  part.kind === 'where' && part.of.kind === 'count' && is(part.test, 'not') && is(part.test.of, 'empty')
    ? part.of
    : part,
);

/** The rows of `table` that another query lists, as those that have a related row. */
function related(table: string, inner: Query, catalog: Catalog): Expr | undefined {
  if (inner.kind !== 'pipeline' || inner.stages.some(({ kind }) => kind !== 'keep' && kind !== 'show'))
    return undefined;
  const [shown] = shownValues(inner).filter(isField);
  const key = rivalKeys(catalog, table).find(
    ({ from }) =>
      same(shown?.via, { table: from.table, column: from.columns[0] }) ||
      (is(shown, 'column') && from.table === shown.table && from.columns[0] === shown.column),
  );
  if (inner.table === table && !key) return undefined;
  const of = key
    ? { ...rowsOf(key.from.table), via: { table: key.from.table, column: key.from.columns[0]! } }
    : rowsOf(inner.table);
  return compact({ kind: 'has' as const, of, test: filterOf(inner) });
}

const membership = everywhere((part, catalog) =>
  part.kind === 'among' && isField(part.of) ? (related(part.of.table, part.query, catalog) ?? part) : part,
);

const exception: Rewrite = (query, catalog) => {
  if (query.kind !== 'combined' || query.op !== 'except') return query;
  const test = related(query.first.table, query.second, catalog);
  return test ? withTests(query.first, [...conjuncts(filterOf(query.first)), negated(test)]) : query;
};

/** "x = the highest x" is the first row by x. */
const superlative = inPipelines((pipeline) => {
  const tests = conjuncts(filterOf(pipeline));
  const extreme = (test: Expr): string | false =>
    is(test, 'compare') &&
    test.op === '=' &&
    is(test.right, 'overall') &&
    is(test.right.of, 'aggregate') &&
    same(test.right.of.of, test.left) &&
    test.right.of.fn;
  const found = tests.find((test) => extreme(test) === 'max' || extreme(test) === 'min');
  if (!is(found, 'compare') || pipeline.stages.length !== 2 || pipeline.stages[1]!.kind !== 'show')
    return pipeline;
  const top: Stage = {
    kind: 'top',
    count: 1,
    order: [compact({ of: found.left, down: extreme(found) === 'max' })],
    within: [],
  };
  return {
    ...pipeline,
    stages: [...keeping(tests.filter((test) => test !== found)), top, pipeline.stages[1]!],
  };
});

/** For counts, "> 1" is also ">= 2": the one whose number the question gives. */
export const saidBound = everywhere((part, _, { numbers }) => {
  if (!is(part, 'compare') || !is(part.left, 'figure') || !is(part.right, 'literal')) return part;
  const isSaid = (value: unknown): boolean => numbers.some((number) => number.value === value);
  const others = { '>': ['>=', 1], '>=': ['>', -1], '<': ['<=', -1], '<=': ['<', 1] } as const;
  if (part.op === '=' || part.op === '<>' || isSaid(part.right.value)) return part;
  const [op, step] = others[part.op];
  const value = Number(part.right.value) + step;
  return isSaid(value) ? { ...part, op, right: { ...part.right, value } } : part;
});

/** Conditions in the order of their words, which the network can follow. */
const inQuestionOrder = everywhere((part, _, { question }) => {
  if (part.kind !== 'and') return part;
  const place = (test: Expr): number =>
    is(test, 'compare') && is(test.right, 'literal')
      ? question.toLowerCase().indexOf(String(test.right.value).toLowerCase())
      : -1;
  return part.parts.some((test) => place(test) < 0)
    ? part
    : { ...part, parts: part.parts.toSorted((a, b) => place(a) - place(b)) };
});

export const withUsualTable = inPipelines((pipeline, catalog) => ({
  ...pipeline,
  table: usualTable(pipeline.stages, catalog) ?? pipeline.table,
}));

/** A formula that the catalog derived stands for its arithmetic. */
export const withDerived = everywhere((part, catalog) => {
  if (!is(part, 'arithmetic') || part.op !== '*' || !is(part.left, 'column') || !is(part.right, 'column'))
    return part;
  const names = ownFields(part)
    .map((field) => `${field.table}.${is(field, 'column') && field.column}`)
    .sort();
  const formula = catalog.definitions.find(
    (each) =>
      each.kind === 'measure' &&
      each.origin === 'derived' &&
      each.expr.kind === 'binary' &&
      same(
        names,
        [each.expr.left, each.expr.right]
          .map((side) => side.kind === 'column' && `${side.source}.${side.name}`)
          .sort(),
      ),
  );
  return formula?.kind === 'measure' ? { kind: 'named', table: formula.table, name: formula.name } : part;
});

export const rewrites: readonly Rewrite[] = [
  groupByShown,
  countRows,
  membership,
  exception,
  superlative,
  saidBound,
  inQuestionOrder,
  withDerived,
  withUsualTable,
];
