/** Follow-ups that set a threshold: "only over 100", "under 5 minutes". */
import { conditionOf, type Operator } from '../edit/conditions.ts';
import { hasAggregate, outputsOf, storedColumn } from '../edit/sources.ts';
import { isGrouped } from '../sql/plan/select-parts.ts';
import type { CueLink } from '../link/links.ts';
import { overlaps } from '../link/spans.ts';
import { inUnitOf } from '../link/units.ts';
import { literal } from '../sql/plan/build.ts';
import { isNumeric } from '../sql/plan/types.ts';
import { collect, same } from '../sql/plan/walk.ts';
import type { Draft } from './draft.ts';
import { mainMeasure, targetAfter, targetBefore, type Target } from './terms.ts';
import { existingTests, cueBefore, addFilter } from './filters.ts';

function operatorOf(cue: CueLink, words: string): Operator {
  if (cue.cue === 'between') return 'between';
  const inclusive = /^(at|or|no|not|up) |=|≥|≤/.test(words);
  if (cue.cue === 'above') return inclusive ? '>=' : '>';
  return inclusive ? '<=' : '<';
}

export function filterByNumber(draft: Draft): void {
  const [number, second] = draft.free(draft.links.numbers);
  if (!number) return;
  const trailing = draft
    .free(draft.links.cues)
    .find(({ from, cue }) => from === number.to && /above|below/.test(cue));
  const cue = cueBefore(draft, number.from, 'above', 'below', 'between') ?? trailing;
  const high = cue?.cue === 'between' ? second : undefined;
  const isFigure = ({ stored, expr }: Target): boolean =>
    stored ? isNumeric(stored.type) : expr !== undefined;
  const end = (high ?? number).to;
  const named =
    (cue && targetAfter(draft, cue.from, (target) => isFigure(target) && overlaps(target, cue))) ??
    targetBefore(draft, Math.min(cue?.from ?? Infinity, number.from), isFigure) ??
    targetAfter(draft, number.unit ? end - 1 : end, isFigure);

  const olds = existingTests(draft).filter(({ test }) =>
    test.values.some((value) => value.kind === 'literal' && typeof value.value === 'number'),
  );
  const measure = mainMeasure(draft);
  const isMeasured =
    measure !== undefined &&
    draft.select.groupBy !== undefined &&
    collect(measure, 'aggregate').some(({ args }) => same(args[0], named?.expr));
  const shown = outputsOf(draft.select).filter((expr) =>
    isNumeric(storedColumn(expr, draft.select, draft.catalog)?.type ?? 'other'),
  );
  const implied =
    olds.length === 1
      ? olds[0]?.test.subject
      : draft.select.groupBy
        ? measure
        : shown.length === 1
          ? shown[0]
          : undefined;
  const subject = isMeasured ? measure : (named?.expr ?? implied);
  const old = olds.find(({ test }) => same(test.subject, subject));
  const op = cue ? operatorOf(cue, draft.reads(cue)) : named ? '=' : old?.test.op;
  if (
    !subject ||
    !op ||
    (op.endsWith('between') && !high) ||
    (hasAggregate(subject) && !isGrouped(draft.select))
  )
    return;

  draft.use(cue, number, high, named);
  const name = collect(subject, 'column')[0]?.name ?? '';
  const values = [number, ...(high ? [high] : [])].map((each) => literal(inUnitOf(each, name)));
  const to = conditionOf({ subject, op, values });
  // "Under 20" after "over 10" narrows it; "over 20" takes its place.
  const replaces =
    old && (old.test.op[0] === op[0] || !/[<>]/.test(op) || !/[<>]/.test(old.test.op) || draft.says('swaps'));
  if (old && replaces) draft.applyWithin(old.within, { kind: 'filter', from: old.condition, to });
  else if (named && !isMeasured) addFilter(draft, named, to);
  else draft.apply({ kind: 'filter', to });
}
