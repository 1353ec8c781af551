/** Seeded sales in which, for each pair of months, one segment's change is planted among noise and a general drift. */
import { randomLcg, randomLogNormal, randomPoisson } from 'd3-random';

export interface Trial {
  readonly measure: string;
  readonly before: string;
  readonly after: string;
  readonly dimension: string;
  readonly segment: string;
}

const dimensions = ['channel', 'plan', 'region', 'brand', 'store'];
const rowsInMonth = 1500;
const leastShare = 0.05;
/** What is planted, and the figure in which it should be found. */
const plants = [
  ['volume', 'count(sales)'],
  ['volume', 'sum(amount)'],
  ['amount', 'sum(amount)'],
  ['amount', 'avg(amount)'],
  ['returns', 'rate(count(sales), outcome = "returned")'],
] as const;

/** A store lies in one region, so that each of the two is a decoy for the other. The other dimensions are independent. */
export function plantedSales(seed: number, trialCount: number): { script: string; trials: Trial[] } {
  const random = randomLcg(seed);
  const between = (low: number, high: number) => low + random() * (high - low);
  const [amountOf, countOf] = [randomLogNormal.source(random)(4, 0.6), randomPoisson.source(random)];
  const sizes = [between(2, 4), between(3, 7), between(4, 8), between(8, 40), between(20, 60)].map(
    Math.floor,
  );
  const weights = sizes.map((size) => {
    const skewed = Array.from({ length: size }, (_, at) => 1 / (at + 1) ** 0.8);
    return skewed.map((weight) => weight / skewed.reduce((a, b) => a + b));
  });
  const draw = (shares: number[]) => {
    let left = random();
    return Math.max(
      0,
      shares.findIndex((share) => (left -= share) < 0),
    );
  };
  const regionOf = (store: number) => store % sizes[2];
  weights[2] = weights[2].map((_, region) =>
    weights[4].reduce((sum, share, store) => sum + (regionOf(store) === region ? share : 0), 0),
  );
  const nameOf = (dimension: number, value: number) =>
    `${dimensions[dimension]} ${String.fromCharCode(97 + (value % 26), 97 + value / 26)}`;

  const rows: string[] = [];
  const trials = Array.from({ length: trialCount }, (_, trial): Trial => {
    const [plant, measure] = plants[trial % plants.length];
    const dimension = Math.floor(between(0, dimensions.length));
    const large = weights[dimension].flatMap((share, value) => (share >= leastShare ? value : []));
    const segment = large[Math.floor(between(0, large.length))];
    const factor = random() < 0.5 ? between(0.25, 0.5) : between(2, 3);
    const drift = between(0.95, 1.05);
    const [before, after] = [0, 1].map((isAfter) => {
      const month = `${2000 + trial}-0${3 + isAfter}`;
      for (let left = countOf(rowsInMonth * 3 * (isAfter ? drift : 1))(); left > 0; left--) {
        const values = weights.map(draw);
        values[2] = regionOf(values[4]);
        const times = (what: string) =>
          isAfter && plant === what && values[dimension] === segment ? factor : 1;
        if (random() > times('volume') / 3) continue;
        const day = `${month}-${String(Math.floor(between(1, 31))).padStart(2, '0')}`;
        const outcome = random() < 0.3 * times('returns') ? 'returned' : 'kept';
        const texts = [day, ...values.map((value, at) => nameOf(at, value)), outcome];
        rows.push(`(${texts.map((text) => `'${text}'`)}, ${(amountOf() * times('amount')).toFixed(2)})`);
      }
      return month;
    });
    return { measure, before, after, dimension: dimensions[dimension], segment: nameOf(dimension, segment) };
  });
  const script = `CREATE TABLE sales (sold DATE, ${dimensions.map((name) => `${name} TEXT`)}, outcome TEXT, amount REAL);
    INSERT INTO sales VALUES ${rows}; CREATE INDEX by_day ON sales (sold);`;
  return { script, trials };
}
