/** A beam search over the decisions, scored by the network. */
import type { Network, Tensor } from '../../ports.ts';
import { choiceId, decisionId, type Choice, type Deciding, type Decision } from './choices.ts';
import { decideMeaning, type Meaning } from './decide/query.ts';
import { focusOn, type Focus } from './focus.ts';
import type { Nodes } from './nodes.ts';
import vocabulary from './vocabulary.json';

const beamWidth = 6;
const mostQueries = 8;
const mostSteps = 80;
/** A hypothesis this far behind the best one, in log-probability, is dropped. */
const reach = 6;
/** These three are as in training/network.py. */
const [anchorCount, stateSize, nothingYet] = [4, 4 * 256, 2 * vocabulary.relations.length];

export interface Taken {
  readonly decision: Decision;
  readonly choice: Choice;
  /** Of each option. */
  readonly probabilities: readonly number[];
}

export interface Found {
  readonly meaning: Meaning;
  /** The log-probability of all its choices. */
  readonly score: number;
  readonly path: readonly Taken[];
}

interface Hypothesis extends Omit<Found, 'meaning'> {
  readonly next: Decision;
  /** It waits at `next`. */
  readonly deciding: Deciding<Meaning>;
  readonly state: Tensor['data'];
}

/** A generator cannot be copied, so each branch after a hypothesis' first walks its path again. */
function replay(nodes: Nodes, path: readonly Taken[]): Pick<Hypothesis, 'deciding' | 'next'> {
  const deciding = decideMeaning(nodes);
  const { value } = path.reduce((_, { choice }) => deciding.next(choice), deciding.next());
  return { deciding, next: value as Decision };
}

/** How each node relates to the first and last schema node chosen and to the last word, and whether it was chosen. */
function anchorsOf(nodes: Nodes, { places, relations }: Focus, path: readonly Taken[]): Int32Array {
  const size = places.length;
  const chosen = path.flatMap(({ choice }) => (typeof choice === 'number' ? [places.indexOf(choice)] : []));
  const isWord = (place: number): boolean => place < nodes.words.length;
  const anchors = new Int32Array(anchorCount * size).fill(nothingYet, 0, 3 * size);
  const inSchema = chosen.filter((place) => !isWord(place));
  [inSchema[0], inSchema.at(-1), chosen.findLast(isWord)].forEach((place, slot) => {
    if (place !== undefined) anchors.set(relations.subarray(place * size, (place + 1) * size), slot * size);
  });
  for (const place of chosen) anchors[3 * size + place] = 1;
  return anchors;
}

function stacked<Data extends Tensor['data']>(into: Data, rows: readonly ArrayLike<number>[]): Data {
  rows.forEach((row, at) => into.set(row, at * row.length));
  return into;
}

function softmax(scores: readonly number[]): number[] {
  const top = Math.max(...scores);
  const weights = scores.map((score) => Math.exp(score - top));
  const total = weights.reduce((a, b) => a + b, 0);
  return weights.map((weight) => weight / total);
}

/** The likeliest meanings, best first. A likely change of subject comes alone. */
export async function search(nodes: Nodes, network: Network): Promise<Found[]> {
  const focus = await focusOn(nodes, network);
  const size = focus.places.length;
  const seenAs = new Map(focus.places.map((place, at) => [place, at]));
  const isSeen = (choice: Choice): boolean => typeof choice === 'string' || seenAs.has(choice);
  const idOf = (choice: Choice): number =>
    choiceId(typeof choice === 'string' ? choice : seenAs.get(choice)!);
  const found: Found[] = [];
  let beam: Hypothesis[] = [
    {
      score: 0,
      path: [],
      ...replay(nodes, []),
      state: new Float32Array(stateSize),
    },
  ];

  for (let step = 0; step < mostSteps && beam.length > 0; step++) {
    const count = beam.length;
    const eachOf = (read: (hypothesis: Hypothesis) => number): Tensor => ({
      data: Int32Array.from(beam, read),
      dims: [count, 1],
    });
    const anchors = beam.map(({ path }) => anchorsOf(nodes, focus, path));
    const { scores, next } = await network.step({
      memory: focus.memory,
      previous: eachOf(({ path }) => idOf(path.at(-1)?.choice ?? 'start')),
      decisions: eachOf((hypothesis) => decisionId(hypothesis.next.kind)),
      anchors: {
        data: stacked(new Int32Array(count * anchorCount * size), anchors),
        dims: [count, 1, anchorCount, size],
      },
      state: {
        data: stacked(
          new Float32Array(count * stateSize),
          beam.map(({ state }) => state),
        ),
        dims: [count, 4, stateSize / 4],
      },
    });

    const width = scores!.data.length / count;
    const branches = beam.flatMap((parent, row) => {
      const decision = { ...parent.next, options: parent.next.options.filter(isSeen) };
      const probabilities = softmax(
        decision.options.map((option) => scores!.data[row * width + idOf(option)]!),
      );
      return decision.options.map((choice, at) => ({
        row,
        score: parent.score + Math.log(probabilities[at]!),
        taken: { decision, choice, probabilities },
      }));
    });
    branches.sort((a, b) => b.score - a.score);
    const queries = found.filter(({ meaning }) => meaning.kind === 'pipeline' || meaning.kind === 'combined');
    const floor = Math.max(
      Math.max(branches[0]?.score ?? -Infinity, queries[0]?.score ?? -Infinity) - reach,
      queries[mostQueries - 1]?.score ?? -Infinity,
    );
    const parents = beam;
    const continued = new Set<number>();
    beam = [];
    for (const { row, score, taken } of branches) {
      if (beam.length === beamWidth || score < floor) break;
      const parent = parents[row]!;
      const path = [...parent.path, taken];
      const { deciding } = continued.has(row) ? replay(nodes, parent.path) : parent;
      continued.add(row);
      const after = deciding.next(taken.choice);
      const state = next!.data.subarray(row * stateSize, (row + 1) * stateSize);
      if (!after.done) beam.push({ score, path, next: after.value, deciding, state });
      else if (after.value.kind !== 'new') found.push({ meaning: after.value, score, path });
      else if (score > Math.log(0.5)) return [{ meaning: after.value, score, path }];
    }
    found.sort((a, b) => b.score - a.score);
  }
  return found;
}
