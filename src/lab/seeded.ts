/** Choices that one seed always makes alike. */
import { shuffler } from 'd3-array';
import { randomLcg } from 'd3-random';

export function shuffled<Item>(items: readonly Item[], seed: number): Item[] {
  return shuffler(randomLcg(seed))([...items]);
}
