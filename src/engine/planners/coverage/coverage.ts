/** Which words of a question a Query accounts for. Every planner's candidates are judged by this alone. */
import type { JoinEdge } from '../../catalog/catalog.ts';
import { isSure, type Links, type Span, type ValueLink } from '../../link/links.ts';
import type { Asked } from '../../link/readings.ts';
import { covers, quote } from '../../link/spans.ts';
import type { Query } from '../../query/query.ts';
import { singular } from '../../text/spelling.ts';
import { spoken } from '../../text/wording.ts';
import { demandIn, type Spare } from './demands.ts';
import { rivalValues } from './rival-values.ts';
import { traitsOf } from './traits.ts';
import { usedNames, type UsedNames } from './used-names.ts';
import { usedValues, type UsedValues } from './used-values.ts';
import { weaknessesOf } from './weaknesses.ts';

export interface Coverage {
  readonly names: UsedNames;
  readonly values: UsedValues;
  readonly spare: readonly Spare[];
  /** Values, numbers and periods of the question that the Query leaves out. */
  readonly leftValues: readonly Span[];
  /** Words that name a table or column, when the Query uses none that they could name. */
  readonly leftNames: readonly Span[];
  /** Other columns that hold a value which the Query sought, and may as well be meant. */
  readonly rivals: readonly ValueLink[];
  /** Words that ask for what the Query does not do: an "average" with none taken. */
  readonly unmet: readonly Span[];
  /** Words that match nothing, and were taken for a field or a value that no other word gives. */
  readonly standIns: readonly Span[];
  /** Words that match nothing, do nothing, and are not known to be harmless. */
  readonly unknown: readonly Span[];
  /** The same, where they are mostly harmless. */
  readonly idle: readonly Span[];
  /** Why the reading is weak, though it may use every word. */
  readonly weaknesses: readonly string[];
}

/** Neighbouring words as spans. */
function runsOf(places: readonly number[]): Span[] {
  const runs: { from: number; to: number }[] = [];
  for (const at of places) {
    const last = runs.at(-1);
    if (last?.to === at) last.to++;
    else runs.push({ from: at, to: at + 1 });
  }
  return runs;
}

export function coverageOf(query: Query, edges: readonly JoinEdge[], asked: Asked): Coverage {
  const { links, catalog } = asked;
  const { words } = links;
  const values = usedValues(query, asked);
  const names = usedNames(query, edges, values.stored, asked);
  const isIn = (spans: readonly Span[], at: number): boolean => spans.some((span) => covers(span, at));
  const open = [...words.keys()].filter((at) => !isIn(names.links, at) && !isIn(values.spans, at));

  const literals = [
    ...links.values.filter(
      (link) => isSure(link) && link.match !== 'flag' && words[link.from]!.role === 'content',
    ),
    ...links.texts.filter(({ quoted }) => quoted),
    ...links.periods,
    ...links.cycles,
    // "One" is as often a pronoun, and "at least one" is said by a join.
    ...links.numbers.filter(({ value, from }) => value !== 1 || /\d/.test(words[from]!.text)),
  ];
  const spare = open
    .filter((at) => !isIn(literals, at))
    .flatMap((at): Spare[] => {
      const cue = links.cues.find((each) => covers(each, at));
      if (!cue)
        return [
          {
            from: at,
            to: at + 1,
            role: isIn(links.numbers, at) ? 'stop' : words[at]!.role,
            keys: [singular(words[at]!.reads)],
          },
        ];
      const said = words.slice(cue.from, cue.to).map(({ reads }) => reads);
      const isWhole = at === cue.from && said.every((_, offset) => open.includes(at + offset));
      return isWhole ? [{ from: at, to: cue.to, role: 'cue', keys: [said.join(' '), `(${cue.cue})`] }] : [];
    });

  const traits = traitsOf(query, catalog);
  const demandOf = (each: Spare): readonly string[] | undefined => demandIn(each, asked, values.spans);
  const isUnmet = (each: Spare): boolean =>
    Boolean(demandOf(each)?.length) && !demandOf(each)!.some((trait) => traits.has(trait));

  const exact = links.names.filter(
    ({ match, score }) => match === 'exact' || (match === 'partial' && score > 0.6),
  );
  // In "the city Lyon", the first word only says what the second is. In "customer 2", it says where to seek it.
  const tables = exact.filter(({ column, match }) => !column && match === 'exact');
  const isLabel = (at: number): boolean =>
    isIn(links.names, at) &&
    ((isIn(values.spans, at + 1) && !isIn(tables, at)) || isIn(values.spans, at - 1));
  const loose = spare.filter((each) => each.role === 'content' && !isUnmet(each) && !isLabel(each.from));
  const isLeftName = (each: Spare): boolean => isIn(exact, each.from) && !demandOf(each)?.length;
  const strange = runsOf(
    loose.filter((each) => !isLeftName(each) && !demandOf(each)).map(({ from }) => from),
  );
  const idle = runsOf(
    loose.filter((each) => !isLeftName(each) && demandOf(each)?.length === 0).map(({ from }) => from),
  );
  const room = names.unmentioned.length + values.unsaid;
  return {
    names,
    values,
    spare,
    leftValues: runsOf(open.filter((at) => isIn(literals, at))),
    leftNames: runsOf(loose.filter(isLeftName).map(({ from }) => from)),
    rivals: rivalValues(query, values.stored, asked),
    unmet: spare.filter(isUnmet),
    standIns: [...strange, ...idle].slice(0, room),
    unknown: strange.slice(room),
    idle: idle.slice(Math.max(0, room - strange.length)),
    weaknesses: weaknessesOf(query, names, values, asked),
  };
}

/** Why a reading with this coverage cannot be sure. */
export function doubtsOf(
  { values, leftValues, leftNames, rivals, unmet, unknown, weaknesses }: Coverage,
  links: Links,
): string[] {
  const quoted = (spans: readonly Span[]): string =>
    [...new Set(spans.map((span) => quote(links, span)))].join(', ');
  const left = [...leftValues, ...leftNames, ...unmet, ...unknown].sort((a, b) => a.from - b.from);
  const periods = links.periods.filter((period) => values.spans.includes(period));
  const unsureDates = periods.filter((period) =>
    links.periods.some((other) => other !== period && other.from === period.from && other.to === period.to),
  );
  return [
    left.length > 0 && `This reading makes no use of ${quoted(left)}.`,
    ...values.guesses.map((text) => `“${text}” is not among the values stored there.`),
    ...rivals
      .slice(0, 1)
      .map(
        (link) => `${quoted([link])} is also stored as the ${spoken(link.column)} of ${spoken(link.table)}.`,
      ),
    ...weaknesses,
    unsureDates.length > 0 &&
      `${quoted(unsureDates)} could be day first or month first: write it as year-month-day.`,
  ].filter((doubt) => doubt !== false);
}
