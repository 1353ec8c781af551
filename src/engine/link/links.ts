/** What a question mentions. Plain values, shared by every planner. */
import type { ColumnId } from '../catalog/catalog.ts';
import type { Scalar, TimeUnit } from '../sql/plan/schema.ts';

/** A word, a number, a date or a punctuation mark. */
export interface Word {
  /** As typed, at characters `start` to `end` of the question. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** In lower-case English, with a typo mended or a cue word translated. May be several words, or none. */
  readonly reads: string;
  /** A `content` word must be accounted for by a sure answer. */
  readonly role: 'stop' | 'cue' | 'content';
}

/** Indexes into the words; `to` is the first one past the span. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** `exact` covers the whole name, stems compared; `partial` some of its words. Scores run from 0 to 1. */
export interface NameLink extends Span {
  readonly table: string;
  /** Absent for the table itself. For a measure or filter of the catalog, its name. */
  readonly column?: string;
  readonly formula?: boolean;
  readonly match: 'exact' | 'partial' | 'synonym';
  readonly score: number;
}

export interface ValueLink extends Span, ColumnId {
  /** As stored: every spelling that the words match equally well. */
  readonly values: readonly Scalar[];
  /** `exact` ignores case, accents, padding and plurals; `flag` is a yes-or-no column named by the words. */
  readonly match: 'exact' | 'alias' | 'typo' | 'partial' | 'flag';
  readonly score: number;
  /** The rest of a value that spans two columns of the table, such as a first and a last name. */
  readonly also?: { readonly column: string; readonly values: readonly Scalar[] };
}

export interface NumberLink extends Span {
  /** With multipliers such as "thousand" applied. */
  readonly value: number;
  /** Of a whole number too large for `value` to hold exactly. */
  readonly digits?: string;
  /** `o'clock` for an hour of the day, from 0 to 23. */
  readonly unit?: string;
  readonly ordinal?: boolean;
}

/** From `start` up to, but not including, `end`: ISO dates, or date-times when the words give a time. */
export interface PeriodLink extends Span {
  readonly start: string;
  readonly end: string;
  readonly unit: TimeUnit;
  /** For "last month" and the like: the bounds as `relativeTime` nodes hold them. */
  readonly relative?: { readonly startOffset: number; readonly endOffset: number; readonly start: boolean };
}

/** A month or weekday with no year: "in March", "on Mondays". Months run from 1, weekdays from 0 for Sunday. */
export interface CycleLink extends Span {
  readonly part: 'month' | 'weekday';
  readonly value: number;
}

/** Text that looks like a value whether or not it is stored: quoted, a run of capitalised words, or a code. */
export interface TextLink extends Span {
  readonly text: string;
  readonly quoted: boolean;
}

export type Cue =
  | 'count'
  | 'sum'
  | 'average'
  | 'maximum'
  | 'minimum'
  | 'share'
  | 'group'
  | 'distinct'
  | 'order'
  | 'rank'
  | 'above'
  | 'below'
  | 'between'
  | 'negation'
  | 'either'
  | 'both'
  | 'pattern'
  | 'missing'
  | 'period'
  /** A computation beyond the plain aggregates: a median, a ratio, growth, a running total. */
  | 'derivation'
  | 'forecast'
  | 'why'
  | 'opinion'
  | 'change';

export interface CueLink extends Span {
  readonly cue: Cue;
}

export interface Links {
  readonly question: string;
  readonly words: readonly Word[];
  readonly names: readonly NameLink[];
  readonly values: readonly ValueLink[];
  readonly numbers: readonly NumberLink[];
  readonly periods: readonly PeriodLink[];
  readonly cycles: readonly CycleLink[];
  readonly texts: readonly TextLink[];
  readonly cues: readonly CueLink[];
  /** The catalog's definitions in plain words that the question uses. */
  readonly terms: readonly (Span & { readonly name: string })[];
}

export function isSure(link: ValueLink): boolean {
  return link.score >= 0.75;
}
