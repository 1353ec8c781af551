/** The values and numbers of an example's question that can be found in its plan, and so can be changed. */
import type { Links, Span } from '../../link/links.ts';
import { textOf } from '../../link/spans.ts';
import { literal } from '../../sql/plan/build.ts';
import type { Expr, Scalar } from '../../sql/plan/schema.ts';
import { same } from '../../sql/plan/walk.ts';
import type { Constant, Replacements } from './constants.ts';
import { sameColumn, valuesForColumn } from './mentions.ts';
import type { Gap } from './pattern.ts';

export interface Slot {
  readonly span: Span;
  /** The places in the plan that come from these words. */
  readonly places: readonly string[];
  readonly gap: Gap<Replacements>;
  readonly isPeriod?: boolean;
}

const cases: Readonly<Record<string, (text: string) => string>> = {
  trim: (text) => text.trim(),
  lower: (text) => text.toLowerCase(),
  upper: (text) => text.toUpperCase(),
};

export function valueOf({ expr }: Constant): Scalar | undefined {
  return expr.kind === 'literal' ? expr.value : undefined;
}

function plain(value: Scalar | undefined): string {
  return String(value).trim().toLowerCase();
}

/** Nothing if the value is not tested in that column, or is also used where a change would not reach it. */
function testsOf(
  table: string,
  column: string,
  values: readonly Scalar[],
  constants: readonly Constant[],
): Constant[] {
  const spellings = values.map(plain);
  const uses = constants.filter((constant) => spellings.includes(plain(valueOf(constant))));
  const isOwn = ({ test }: Constant): boolean =>
    test?.column !== undefined &&
    sameColumn(test.column, { table, column }) &&
    ['=', '<>', 'is', 'is not'].includes(test.op) &&
    (test.wrapper === undefined || Object.hasOwn(cases, test.wrapper));
  return uses.every(isOwn) ? uses : [];
}

function replacing(tests: readonly Constant[], values: readonly Scalar[]): [string, Expr[]][] {
  return tests.map(({ place, test }) => {
    const recase = cases[test?.wrapper ?? ''];
    return [
      place,
      values.map((value) => literal(recase && typeof value === 'string' ? recase(value) : value)),
    ];
  });
}

export function valueSlots(links: Links, constants: readonly Constant[]): Slot[] {
  return valuesForColumn(links).flatMap((old): Slot[] => {
    const own = testsOf(old.table, old.column, old.values, constants);
    const rest = old.also ? testsOf(old.table, old.also.column, old.also.values, constants) : [];
    if (own.length === 0 || (old.also && rest.length === 0)) return [];
    const gap: Slot['gap'] = (asked, at) =>
      valuesForColumn(asked)
        .filter((link) => link.from === at && sameColumn(link, old) && link.also?.column === old.also?.column)
        .map(({ to, values, also }) => ({
          to,
          filling: new Map([...replacing(own, values), ...replacing(rest, also?.values ?? [])]),
        }));
    return [{ span: old, places: [...own, ...rest].map(({ place }) => place), gap }];
  });
}

/** Text that is searched for, as in `names that contain "sauce"`. */
export function patternSlots(links: Links, constants: readonly Constant[]): Slot[] {
  const isOneThing = ({ quoted, from, to, text }: Links['texts'][number]): boolean =>
    (quoted || to - from === 1) && !/[%_\\]/.test(text);
  return links.texts.filter(isOneThing).flatMap((old): Slot[] => {
    const uses = constants.filter((constant) => plain(valueOf(constant)).includes(plain(old.text)));
    const isPattern = (use: Constant): boolean =>
      use.test?.op === 'like' &&
      use.test.wrapper === undefined &&
      String(valueOf(use)).replace(/^%|%$/g, '') === old.text;
    if (uses.length === 0 || !uses.every(isPattern)) return [];
    const gap: Slot['gap'] = (asked, at) =>
      asked.texts
        .filter((link) => link.from === at && isOneThing(link))
        .map(({ to, text }) => ({
          to,
          filling: new Map(
            uses.map((use) => [use.place, [literal(String(valueOf(use)).replace(old.text, () => text))]]),
          ),
        }));
    return [{ span: old, places: uses.map(({ place }) => place), gap }];
  });
}

export function cycleSlots(links: Links, constants: readonly Constant[]): Slot[] {
  return links.cycles.flatMap((old): Slot[] => {
    const uses = constants.filter(({ test }) => test?.wrapper === old.part);
    const own = uses.filter((use) => use.test?.op === '=' && valueOf(use) === old.value);
    if (own.length === 0 || uses.length > own.length * links.cycles.length) return [];
    const gap: Slot['gap'] = (asked, at) =>
      asked.cycles
        .filter(({ from, part }) => from === at && part === old.part)
        .map(({ to, value }) => ({
          to,
          filling: new Map(own.map(({ place }) => [place, [literal(value)]])),
        }));
    return [{ span: old, places: own.map(({ place }) => place), gap }];
  });
}

/** 20% may be stored as 0.2, $20 as 2000 cents, and 5 minutes as 300000 milliseconds. */
const scales = [1, 0.01, 100, 1000, 1e6, 60, 60_000, 3600, 3_600_000, 1024, 1024 ** 2];

function scaled(value: number, scale: number): number {
  return scale === 1 ? value : Number((value * scale).toPrecision(15));
}

/** A threshold, or the N of "top N". It must be in the plan once, or there is no telling which one was meant. */
export function numberSlots(
  links: Links,
  constants: readonly Constant[],
  limits: readonly { readonly place: string; readonly limit: number }[],
): Slot[] {
  const isAlone = (all: Links, { from }: Span): boolean =>
    all.numbers.filter((number) => number.from === from).length === 1;
  return links.numbers
    .filter((old) => isAlone(links, old))
    .flatMap((old): Slot[] => {
      const usesAt = (scale: number): Constant[] =>
        constants.filter((constant) => valueOf(constant) === (old.digits ?? scaled(old.value, scale)));
      const scale = (old.unit && scales.find((each) => usesAt(each).length > 0)) || 1;
      const uses = usesAt(scale);
      const cuts = limits.filter(({ limit }) => limit === old.value);
      const isThreshold =
        cuts.length === 0 &&
        uses.length > 0 &&
        uses.every(({ test }) => test && same(test.subject, uses[0]?.test?.subject));
      const isCut = cuts.length === 1 && uses.length === 0;
      // The 1 of "the only one" says little about a LIMIT 1 or a flag's `= 1`.
      const isSpeltOne = old.value <= 1 && !/\d/.test(textOf(links.question, links.words, old));
      if ((!isThreshold && !isCut) || isSpeltOne) return [];
      const places = [...uses, ...cuts].map(({ place }) => place);
      const gap: Slot['gap'] = (asked, at) =>
        asked.numbers
          .filter(
            (link) =>
              link.from === at &&
              isAlone(asked, link) &&
              link.unit === old.unit &&
              link.ordinal === old.ordinal,
          )
          .filter(({ value }) => isThreshold || (Number.isSafeInteger(value) && value > 0))
          .map(({ to, value, digits }) => {
            const constant =
              digits && scale === 1 ? literal(digits, 'integer') : literal(scaled(value, scale));
            return { to, filling: new Map(places.map((place) => [place, isCut ? value : [constant]])) };
          });
      return [{ span: old, places, gap }];
    });
}
