/** The intervals and tests behind every figure that the Lab shows. */

export interface Share {
  readonly count: number;
  readonly of: number;
  /** From 0 to 1; 0 when there is nothing to count. */
  readonly share: number;
  /** The ends of the 95% Wilson interval. */
  readonly low: number;
  readonly high: number;
}

const Z = 1.959963984540054;

/** Unlike the normal approximation, it stays honest for few questions and for shares near 0 or 1. */
export function wilson(count: number, of: number): Share {
  if (of === 0) return { count, of, share: 0, low: 0, high: 1 };
  const share = count / of;
  const spread = (Z * Z) / of;
  const centre = (share + spread / 2) / (1 + spread);
  const half = (Z * Math.sqrt((share * (1 - share)) / of + spread / (4 * of))) / (1 + spread);
  return { count, of, share, low: count === 0 ? 0 : centre - half, high: count === of ? 1 : centre + half };
}

/** McNemar's exact test: the chance of a split at least this uneven, were fixing and breaking equally likely. */
export function pairedTest(fixed: number, broken: number): number {
  const changed = fixed + broken;
  // In logarithms, as 2 ** -changed underflows past a thousand changes.
  let logChance = -changed * Math.LN2;
  let tail = 0;
  for (let count = 0; count <= Math.min(fixed, broken); count++) {
    tail += Math.exp(logChance);
    logChance += Math.log((changed - count) / (count + 1));
  }
  return Math.min(1, 2 * tail);
}

export function percent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}

/** `62.5% (48.4 to 74.8)`. */
export function shareText({ share, low, high, of }: Share): string {
  return of === 0 ? 'none' : `${percent(share)} (${(low * 100).toFixed(1)} to ${(high * 100).toFixed(1)})`;
}
