/** Seeded choices, so that one seed always gives the same databases and questions. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = seed >>> 0;
  }

  /** From 0 up to 1, by the Mulberry32 generator. */
  next(): number {
    this.state = (this.state + 0x6d2b79f5) >>> 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  /** Both ends are included. */
  integer(low: number, high: number): number {
    return low + Math.floor(this.next() * (high - low + 1));
  }

  /** Gives up the attempt when there is nothing to pick. */
  pick<Item>(items: readonly Item[]): Item {
    return need(items[this.integer(0, items.length - 1)]);
  }

  maybe<Item>(items: readonly Item[] | undefined): Item | undefined {
    return items?.length ? this.pick(items) : undefined;
  }

  weighted<Item>(items: readonly (readonly [weight: number, item: Item])[]): Item {
    let left = this.next() * items.reduce((sum, [weight]) => sum + weight, 0);
    return need(items.find(([weight]) => (left -= weight) < 0))[1];
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    return items
      .map((item) => ({ item, place: this.next() }))
      .sort((left, right) => left.place - right.place)
      .map(({ item }) => item);
  }
}

/** Most attempts meet a schema that does not suit them. One shared error spares a stack trace for each. */
const unsuited = new Error('The schema does not suit this kind of question.');

export function need<Value>(value: Value | undefined | null | false): Value {
  if (value === undefined || value === null || value === false) throw unsuited;
  return value;
}

/** Tries again while `make` gives up. */
export function attempt<Value>(tries: number, make: () => Value): Value | undefined {
  for (let tried = 0; tried < tries; tried++) {
    try {
      return make();
    } catch (error) {
      if (error !== unsuited) throw error;
    }
  }
  return undefined;
}
