/** Joins, measures, filters and definitions that the gold plans use and the catalog lacks. */
import type { Catalog } from '../../engine/catalog/catalog.ts';
import { findTable, isUnique } from '../../engine/catalog/lookup.ts';
import type { Dataset } from '../../engine/dataset.ts';
import { joinKey } from '../../engine/knowledge/merge.ts';
import type { Links } from '../../engine/link/links.ts';
import { bind } from '../../engine/sql/plan/bind.ts';
import type { BoundPlan } from '../../engine/sql/plan/bound.ts';
import { and, column, conjuncts, select, table } from '../../engine/sql/plan/build.ts';
import { readExpr } from '../../engine/sql/plan/reading.ts';
import type { Expr, LiteralExpr } from '../../engine/sql/plan/schema.ts';
import { selectsOf, valuesOf } from '../../engine/sql/plan/select-parts.ts';
import { collect, map, same } from '../../engine/sql/plan/walk.ts';
import { compile } from '../../engine/sql/compile.ts';
import { lessonKey, type Lesson } from './lesson.ts';
import { sparePhrases, stemsOf } from './phrases.ts';
import type { Candidate, Case } from './study.ts';

type Found = { readonly lesson: Lesson; readonly weight: number };

function joinsIn({ gold }: Case, catalog: Catalog): Found[] {
  const known = new Set(catalog.joins.map(joinKey));
  return [...gold.facts.joins.values()].flatMap((pair) => {
    const ends = pair.map(({ table, column }) => ({ table, columns: [column] }));
    const parent = ends.find((end) => isUnique(findTable(catalog, end.table)!, end.columns));
    const child = ends.find((end) => end !== parent);
    if (!parent || !child || parent.table === child.table || known.has(joinKey({ from: child, to: parent })))
      return [];
    return { lesson: { kind: 'join', join: { from: child, to: parent, verdict: 'confirmed' } }, weight: 1 };
  });
}

function isMentioned({ value }: LiteralExpr, { question, values, numbers }: Links): boolean {
  const text = String(value).toLowerCase().replaceAll('%', '');
  const isLinked = values.some(
    (link) => link.score >= 0.75 && link.values.some((each) => String(each).toLowerCase() === text),
  );
  const isWritten = ` ${stemsOf(question).join(' ')} `.includes(` ${stemsOf(text).join(' ')} `);
  return isLinked || isWritten || numbers.some((number) => number.value === Number(text));
}

/** Sums that the gold works out, and conditions whose values the question never gives. */
function unsaidParts({ gold, links }: Case): { readonly kind: 'measure' | 'filter'; readonly expr: Expr }[] {
  const literalsOf = (expr: Expr): LiteralExpr[] => collect(expr, 'literal');
  return selectsOf(gold.bound.plan).flatMap((part) => {
    const isUnsaid = (condition: Expr): boolean =>
      literalsOf(condition).length > 0 &&
      literalsOf(condition).every(
        (literal) => !isMentioned(literal, links) && !/^\d{4}-\d\d/.test(String(literal.value)),
      );
    const filter = and(...conjuncts(part.where).filter(isUnsaid));
    const figures = [...valuesOf(part), ...(part.orderBy ?? [])].map(({ expr }) => withoutWrapping(expr));
    const measures = figures.filter(
      (expr) =>
        expr.kind === 'binary' &&
        expr.op !== '||' &&
        !literalsOf(expr).some((each) => isMentioned(each, links)),
    );
    return [
      ...(filter ? [{ kind: 'filter', expr: filter } as const] : []),
      ...measures.map((expr) => ({ kind: 'measure', expr }) as const),
    ];
  });
}

/** Rounding, and a total or an average around the sum, belong to one question. */
function withoutWrapping(expr: Expr): Expr {
  const isWrapping = expr.kind === 'aggregate' || (expr.kind === 'call' && expr.fn === 'round');
  return isWrapping && expr.args[0] ? withoutWrapping(expr.args[0]) : expr;
}

/** A formula where it reads one table, and otherwise a definition in words. Nothing if the catalog has it. */
function namer(
  kind: 'measure' | 'filter',
  expr: Expr,
  bound: BoundPlan,
  dataset: Dataset,
): ((name: string) => Lesson) | undefined {
  const { catalog, database } = dataset;
  const tables = new Set(collect(expr, 'column').map((each) => bound.tableOf(each)?.name));
  const [home] = tables;
  if (home === undefined || collect(expr, 'select', { nested: true }).length > 0) return undefined;
  if (tables.size > 1)
    return (name) => ({ kind: 'term', term: { name, description: readExpr(expr, bound) } });

  const own = map(expr, (node) => (node.kind === 'column' ? column(home, node.name) : node));
  const checked = bind(select([own], { from: table(home) }), catalog);
  if (!checked.ok) return undefined;
  if (
    catalog.definitions.some(
      (known) => known.kind !== 'term' && known.origin === 'user' && same(known.expr, own),
    )
  ) {
    return undefined;
  }
  const { dialect } = database;
  const { displaySql } = compile(checked.bound, dialect, { now: '2000-01-01T00:00:00' });
  const sql = /^SELECT\s+([^]+?)(?:\s+AS\s+(?:"[^"]*"|\w+))?\s+FROM\s+(?:"[^"]*"|\w+)$/.exec(displaySql)?.[1];
  // The compiler writes the reference time out, which would fix "this year" for ever.
  if (sql === undefined || collect(expr, 'relativeTime').length > 0) return undefined;
  return (name) => ({ kind: 'formula', formula: { kind, name, table: home, sql, dialect } });
}

function formulasIn(studied: Case, dataset: Dataset): Found[] {
  const phrases = sparePhrases(studied).filter(({ borrowed }) => borrowed.length === 0);
  return unsaidParts(studied).flatMap(({ kind, expr }) => {
    const named = namer(kind, expr, studied.gold.bound, dataset);
    return named
      ? phrases.map(({ text, weight }) => ({
          lesson: named(text),
          weight: weight / Math.sqrt(phrases.length),
        }))
      : [];
  });
}

/** From a note such as "churned refers to status = 'C'". */
function termsIn({ question }: Case): Found[] {
  return (question.note ?? '').split(';').flatMap((clause) => {
    const [, name, description] =
      /^\s*(.+?)\s+(?:refers? to|means|is defined as)\s+(.+?)\s*$/is.exec(clause) ?? [];
    return name && description ? { lesson: { kind: 'term', term: { name, description } }, weight: 0.3 } : [];
  });
}

export function definitionCandidates(cases: readonly Case[], dataset: Dataset): Candidate<Lesson>[] {
  const candidates = new Map<string, Candidate<Lesson>>();
  for (const studied of cases.filter(({ result }) => !result.right)) {
    for (const { lesson, weight } of [
      ...joinsIn(studied, dataset.catalog),
      ...formulasIn(studied, dataset),
      ...termsIn(studied),
    ]) {
      const { weight: before = 0, evidence = [] } = candidates.get(lessonKey(lesson)) ?? {};
      if (evidence.includes(studied)) continue;
      candidates.set(lessonKey(lesson), {
        lesson,
        weight: before + weight,
        evidence: [...evidence, studied],
      });
    }
  }
  return [...candidates.values()];
}
