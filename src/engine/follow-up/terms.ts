/** Which column, table or measure the words of a follow-up mean, given the last plan. */
import type { Column } from '../catalog/catalog.ts';
import { findColumn, findTable } from '../catalog/lookup.ts';
import {
  columnsAt,
  hasAggregate,
  localised,
  outputsOf,
  routeTo,
  withinReach,
  type Place,
} from '../edit/sources.ts';
import { isKey } from '../catalog/roles.ts';
import { holdsDates, holdsYears } from '../catalog/contents.ts';
import type { Span } from '../link/links.ts';
import { spoken } from '../text/wording.ts';
import { column } from '../sql/plan/build.ts';
import { fail } from '../sql/plan/fault.ts';
import type { Expr } from '../sql/plan/schema.ts';
import { collect, same } from '../sql/plan/walk.ts';
import type { Draft } from './draft.ts';

export interface Target extends Span {
  readonly place: Place;
  /** Absent for the table's rows. */
  readonly expr?: Expr;
  readonly stored?: Column;
  readonly isFilter?: boolean;
  /** Whether each row of the plan has many rows of its table. */
  readonly toMany: boolean;
  readonly rank: number;
  /** Noted when the target is used. */
  readonly doubt?: string;
}

/** Nothing for a table that no joins lead to. */
export function targetAt(
  draft: Draft,
  link: Span & { table: string; column?: string; score: number },
): Target | undefined {
  const { select, catalog } = draft;
  const table = findTable(catalog, link.table);
  const near = withinReach(select, catalog).find((place) => place.table === table);
  const distance = near?.distance ?? routeTo(link.table, select, catalog)?.length;
  if (!table || distance === undefined) return undefined;

  const place = near ?? { table, source: table.name, distance };
  const stored = link.column === undefined ? undefined : findColumn(table, link.column);
  const formula = catalog.definitions.find(
    (definition) =>
      definition.kind !== 'term' && definition.table === link.table && definition.name === link.column,
  );
  const defined = formula && formula.kind !== 'term' ? localised(formula.expr, select, catalog) : undefined;
  const expr = defined ?? (stored && column(place.source, stored.name));
  const isInPlan = collect({ ...select, joins: [] }, 'column', { nested: true }).some((other) =>
    same(other, expr),
  );
  const isBareKey = stored !== undefined && link.score < 1 && isKey(table, stored, catalog);
  const rank =
    link.score +
    0.3 * (link.to - link.from - 1) -
    0.15 * distance -
    (near ? 0 : 0.4) +
    (isInPlan ? 0.4 : 0) -
    (isBareKey ? 0.5 : 0);
  const { from, to } = link;
  return {
    from,
    to,
    place,
    expr,
    stored: defined ? undefined : stored,
    isFilter: formula?.kind === 'filter',
    toMany: !near,
    rank,
  };
}

/** The best of `targets`, with a doubt when another is as good. */
export function likeliest<Found extends Target>(draft: Draft, targets: readonly Found[]): Found | undefined {
  const [best, next] = targets.toSorted((a, b) => b.rank - a.rank);
  if (!best || !next || best.rank - next.rank >= 0.04) return best;
  const doubt = `"${draft.typed(best)}" was taken as ${describe(best)}, and could also be ${describe(next)}.`;
  return { ...(draft.takesSecond ? next : best), doubt };
}

function describe({ place, stored }: Target): string {
  return stored ? `${place.table.name}.${stored.name}` : place.table.name;
}

/** What the first free words from `from` on name, if only stop words come before them. */
export function targetAfter(
  draft: Draft,
  from: number,
  fits: (target: Target) => boolean = () => true,
): Target | undefined {
  const names = draft
    .free(draft.links.names)
    .filter((name) => name.score >= 0.3 && draft.adjoins(from, name.from));
  const targets = names.flatMap((name) => targetAt(draft, name) ?? []).filter(fits);
  const first = likeliest(draft, targets);
  if (!first || first.expr) return first;
  // In "customer country" the table only says whose column it is.
  const owned = targetAfter(
    draft,
    first.to,
    (target) => target.place.table === first.place.table && fits(target),
  );
  return owned?.expr && owned.from === first.to ? { ...owned, from: first.from } : first;
}

export function targetBefore(
  draft: Draft,
  to: number,
  fits: (target: Target) => boolean,
): Target | undefined {
  const names = draft
    .free(draft.links.names)
    .filter((name) => name.score >= 0.3 && draft.adjoins(name.to, to));
  return likeliest(draft, names.flatMap((name) => targetAt(draft, name) ?? []).filter(fits));
}

/** Fails for a table whose rows would repeat those of the last answer. */
export function onePerRow(draft: Draft, target: Target): Target {
  if (!target.toMany) return target;
  return fail('shape', `A row of the last answer can have more than one "${draft.typed(target)}".`);
}

/** The figure that the last answer is about. */
export function mainMeasure(draft: Draft): Expr | undefined {
  const { orderBy = [] } = draft.select;
  return [...orderBy.map(({ expr }) => expr), ...outputsOf(draft.select)].find(hasAggregate);
}

/** The date that the plan already goes by, or else the nearest one, or a column of years. */
export function dateColumn(draft: Draft, { orYears }: { orYears: boolean }): { expr: Expr; stored: Column } {
  const { select, catalog } = draft;
  const used = collect({ ...select, joins: [] }, 'column');
  const measure = mainMeasure(draft);
  const measured = measure ? collect(measure, 'column').map(({ source }) => source) : [];
  const candidates = withinReach(select, catalog)
    .flatMap((place) => columnsAt(place).map((found) => ({ ...found, place })))
    .filter(
      ({ stored, place }) =>
        holdsDates(stored) ||
        (orYears && stored.type === 'integer' && holdsYears(stored) && !isKey(place.table, stored, catalog)),
    )
    .map(({ place, expr, stored }) => {
      const name = spoken(stored.name);
      const isOwnDate = name === 'date' || name.includes(spoken(place.table.name).slice(0, 4));
      const isIncidental = /birth|dob|updat|modif/.test(name);
      const rank =
        (used.some((other) => same(other, expr)) ? 10 : 0) -
        place.distance +
        (measured.includes(place.source) ? 0.8 : 0) +
        (isOwnDate ? 0.6 : 0) -
        (isIncidental ? 1.7 : 0) -
        (holdsDates(stored) ? 0 : 0.2);
      return { expr, stored, rank, isFarFetched: place.distance > 1 || isIncidental };
    });
  const [best, next] = candidates.sort((a, b) => b.rank - a.rank);
  if (!best) return fail('column', 'The last answer has no date to go by.');
  if (next && best.rank - next.rank < 0.1) {
    draft.doubts.push(`This goes by ${best.stored.name}, and ${next.stored.name} could be meant.`);
    if (draft.takesSecond) return next;
  } else if (best.isFarFetched && best.rank < 5) {
    draft.doubts.push(`This goes by ${best.stored.name}, the nearest date there is.`);
  }
  return best;
}
