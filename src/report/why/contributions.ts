/** The arithmetic of a split: what each segment contributes to a change, so that the parts add up to it. */

/** For a total, `bottom` is absent. */
export interface Side {
  readonly top: number;
  readonly bottom?: number;
}

export interface Sides {
  readonly before: Side;
  readonly after: Side;
}

export interface Contribution {
  /** The segment's own figure. Null where it has no rows to take a rate of. */
  readonly before: number | null;
  readonly after: number | null;
  readonly change: number;
  /** For a rate: the part of `change` that is due to the segment's weight, and the part due to its own rate. */
  readonly mix?: number;
  readonly rate?: number;
  /** What it contributes beyond what it would if every segment had moved alike. */
  readonly excess: number;
  /** Its share of the whole, from 0 to 1. */
  readonly weight: number;
}

/** A smaller segment counts as this large, or one big row would make it the news. */
const leastWeight = 0.05;
/** Where one segment leads, the others lag by as much. It is the one that went with the change that is news. */
const contrary = 0.8;

const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

export function valueOf({ top, bottom }: Side): number | null {
  return bottom === undefined ? top : bottom === 0 ? null : top / bottom;
}

function ofTotal(segments: readonly Sides[], change: number): Contribution[] {
  const base = segments.some(({ before }) => before.top !== 0) ? 'before' : 'after';
  const size = sum(segments.map((segment) => Math.abs(segment[base].top))) || 1;
  return segments.map((segment) => {
    const [before, after] = [segment.before.top, segment.after.top];
    const weight = Math.abs(segment[base].top) / size;
    return { before, after, change: after - before, weight, excess: after - before - weight * change };
  });
}

/**
 * With weights w and rates r, each averaged over the two sides, and the overall rate R likewise:
 * rate = w · Δr, and mix = Δw · (r − R). So a segment that grows pulls the whole up only if it lies above the whole.
 */
function ofRate(segments: readonly Sides[], whole: Sides, change: number): Contribution[] {
  const [from, to] = [whole.before.bottom!, whole.after.bottom!];
  const middle = (valueOf(whole.before)! + valueOf(whole.after)!) / 2;
  return segments.map((segment) => {
    const [before, after] = [valueOf(segment.before), valueOf(segment.after)];
    const [was, is] = [segment.before.bottom! / from, segment.after.bottom! / to];
    const own = segment.after.top / to - segment.before.top / from - middle * (is - was);
    const weight = (was + is) / 2;
    // A segment that is there on one side only has no change of rate: all that it does is to come or go.
    const rate = before === null || after === null ? 0 : weight * (after - before);
    return { before, after, change: own, mix: own - rate, rate, weight, excess: own - weight * change };
  });
}

/** The segments must add up to `whole`, whose figure must exist on both sides. */
export function contributionsOf(segments: readonly Sides[], whole: Sides): Contribution[] {
  const change = valueOf(whole.after)! - valueOf(whole.before)!;
  return whole.before.bottom === undefined ? ofTotal(segments, change) : ofRate(segments, whole, change);
}

/**
 * How far one segment stands out. The largest contribution would not do: of two
 * segments, one always has half. A large segment strays further by chance, so the excess is set against its spread.
 */
export function standsOut(
  { excess, weight }: Pick<Contribution, 'excess' | 'weight'>,
  change: number,
): number {
  const share = Math.min(Math.max(weight, leastWeight), 1 - leastWeight);
  return (Math.abs(excess) * (excess * change < 0 ? contrary : 1)) / Math.sqrt(share * (1 - share));
}

/**
 * How far segments stray in this dimension anyway: among many customers, some always order much more than before. The
 * others are set against each other, without `lead`, and the one that strays most is passed over, as it may be news too.
 */
export function usualStray(segments: readonly Contribution[], lead: Contribution, change: number): number {
  const strays = segments
    .filter((segment) => segment !== lead)
    .map(({ excess, weight }) =>
      standsOut({ weight, excess: excess + (lead.excess * weight) / (1 - lead.weight || 1) }, change),
    );
  return strays.sort((a, b) => b - a)[1] ?? 0;
}

export function together(segments: readonly Sides[]): Sides {
  const side = (name: keyof Sides): Side => ({
    top: sum(segments.map((segment) => segment[name].top)),
    ...(segments[0]?.[name].bottom !== undefined && {
      bottom: sum(segments.map((segment) => segment[name].bottom!)),
    }),
  });
  return { before: side('before'), after: side('after') };
}

/** Several segments as one line. */
export function merged(parts: readonly Contribution[], sides: Sides): Contribution {
  const of = (field: 'change' | 'mix' | 'rate' | 'excess' | 'weight'): number =>
    sum(parts.map((part) => part[field] ?? 0));
  return {
    before: valueOf(sides.before),
    after: valueOf(sides.after),
    change: of('change'),
    excess: of('excess'),
    weight: of('weight'),
    ...(sides.before.bottom !== undefined && { mix: of('mix'), rate: of('rate') }),
  };
}
