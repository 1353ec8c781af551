/** Follow-ups that add and remove filters, and what the kinds of filter share. */
import type { Column } from '../catalog/catalog.ts';
import { conditionOf, testOf, type Test } from '../edit/conditions.ts';
import { hasAggregate, outputsOf, storedColumn, throughRelated } from '../edit/sources.ts';
import type { CueLink, Span } from '../link/links.ts';
import { conjuncts, literal } from '../sql/plan/build.ts';
import { fail } from '../sql/plan/fault.ts';
import type { Expr } from '../sql/plan/schema.ts';
import { collect, same, walk, type Path } from '../sql/plan/walk.ts';
import type { Draft } from './draft.ts';
import { dateColumn, onePerRow, targetAfter, targetBefore, type Target } from './terms.ts';

interface Existing {
  readonly condition: Expr;
  readonly test: Test;
  /** The select that holds it, within the main one. */
  readonly within: Path;
}

/** The plan's tests of a value, also those inside "has some…". */
export function existingTests(draft: Draft): Existing[] {
  const found: Existing[] = [];
  walk(draft.select, (node, path) => {
    if (node.kind === 'select' || node.kind === 'set') return;
    const test = path.includes('joins') ? undefined : testOf(node);
    if (test) found.push({ condition: node, test, within: path.slice(0, path.lastIndexOf('query') + 1) });
  });
  return found;
}

export function isAbout({ subject }: Test, expr: Expr | undefined): boolean {
  const columns = collect(subject, 'column');
  return same(subject, expr) || (!hasAggregate(subject) && columns.length === 1 && same(columns[0], expr));
}

export function cueBefore(draft: Draft, at: number, ...kinds: CueLink['cue'][]): CueLink | undefined {
  return draft
    .free(draft.links.cues)
    .find(
      ({ cue, to }) =>
        kinds.includes(cue) && draft.adjoins(to, at) && !draft.reads({ from: to, to: at }).includes(','),
    );
}

/** Takes the word, if any, that turns what starts at `at` into its opposite. */
export function takeNegation(draft: Draft, at: number): boolean {
  const excludes = draft.says('excludes');
  const negation =
    cueBefore(draft, at, 'negation') ?? (excludes && draft.adjoins(excludes.to, at) ? excludes : undefined);
  draft.use(negation);
  return negation !== undefined;
}

/** The links from `first` on that are joined to it by "and", "or" and commas. */
export function takeList<Link extends Span>(draft: Draft, first: Link, candidates: readonly Link[]): Link[] {
  const list = [first];
  for (const next of candidates) {
    const gap = { from: list.at(-1)?.to ?? 0, to: next.from };
    if (gap.from > gap.to || !/^((and|or|,|vs|versus|nor|the|in|from|\.) ?)+$/.test(draft.reads(gap)))
      continue;
    draft.use(gap);
    list.push(next);
  }
  draft.use(...list);
  return list;
}

/** "all years", "any country", "remove the filters". */
export function removeFilters(draft: Draft): void {
  const removal = draft.says('removes');
  if (!removal || !draft.isFree(removal)) return;
  const [filter] = draft.find(['filter', 'filters']);
  const [time] = draft.find(['time', 'years', 'months', 'dates', 'year', 'date', 'period', 'periods']);
  if (!filter && !/^(all|any|regardless of)$/.test(draft.reads(removal))) return;

  const isTime = time !== undefined && draft.adjoins(removal.to, time.from);
  const named = isTime ? undefined : targetAfter(draft, removal.to);
  const subject = isTime ? dateColumn(draft, { orYears: true }).expr : named?.expr;
  const isMeant = (condition: Expr): boolean =>
    collect(condition, 'column', { nested: true }).some((own) =>
      subject ? same(own, subject) : named ? own.source === named.place.source : filter !== undefined,
    );
  const conditions = [...conjuncts(draft.select.where), ...conjuncts(draft.select.having)].filter(isMeant);
  for (const from of conditions) draft.apply({ kind: 'filter', from });
  if (conditions.length > 0) draft.use(removal, named, isTime ? time : undefined);
}

export function addFilter(draft: Draft, target: Target, condition: Expr, lacks = false): void {
  if (!target.toMany) return draft.apply({ kind: 'filter', to: condition });
  const related = throughRelated(condition, target.place.table.name, draft.select, draft.catalog);
  if (related?.kind !== 'exists')
    return fail('join', `Nothing joins ${target.place.table.name} to the last answer.`);
  if (collect(draft.select, 'aggregate').some(({ fn }) => fn !== 'count')) {
    draft.doubts.push(
      `Whole rows are kept or left out by "${draft.typed(target)}", and not just their share of it.`,
    );
  }
  draft.apply({ kind: 'filter', to: { ...related, negated: lacks } });
}

/** "Starting with C", "whose name contains 'mix'". */
export function filterByPattern(draft: Draft): void {
  const cue = draft.cue('pattern');
  const text = cue && draft.free(draft.links.texts).find(({ from }) => draft.adjoins(cue.to, from));
  if (!cue || !text) return;
  const isText = (stored: Column | undefined): boolean => stored?.type === 'text';
  const negated = takeNegation(draft, cue.from);
  const named = targetBefore(draft, cue.from, ({ stored }) => isText(stored));
  const shown = outputsOf(draft.select).filter((expr) =>
    isText(storedColumn(expr, draft.select, draft.catalog)),
  );
  const subject = named ? onePerRow(draft, named).expr : shown[0];
  if (!subject) fail('column', `Say which column holds "${text.text}".`);
  if (!named && shown.length > 1)
    draft.doubts.push(`"${text.text}" was looked for in the first column of text.`);
  draft.use(cue, text, named);
  const words = draft.reads(cue);
  const op = /^(start|begin)/.test(words) ? 'starts' : words.startsWith('end') ? 'ends' : 'contains';
  const test = conditionOf({ subject, op, values: [literal(text.text)] });
  draft.apply({ kind: 'filter', to: negated ? { kind: 'not', operand: test } : test });
}

/** Filters of the catalog, and "with no company". */
export function filterByNames(draft: Draft): void {
  for (let at = 0; at < draft.links.words.length; at++) {
    const named = targetAfter(draft, at, (target) => target.isFilter === true);
    if (!named?.expr) continue;
    draft.use(named);
    addFilter(
      draft,
      named,
      takeNegation(draft, named.from) ? { kind: 'not', operand: named.expr } : named.expr,
    );
  }
  const missing =
    draft.cue('missing') ?? draft.free(draft.find(['with no', 'without a', 'without an', 'have no']))[0];
  const isColumn = ({ stored }: Target): boolean => stored !== undefined;
  const target =
    missing && (targetAfter(draft, missing.to, isColumn) ?? targetBefore(draft, missing.from, isColumn));
  if (!missing || !target?.expr) return;
  draft.use(missing, target);
  const negated = takeNegation(draft, Math.min(missing.from, target.from));
  addFilter(draft, target, { kind: 'isNull', operand: target.expr, negated });
}
