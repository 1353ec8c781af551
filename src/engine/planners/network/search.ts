/** A beam search over the decisions, scored by the network. */
import type { Network, Tensor } from '../../ports.ts';
import { choiceId, decisionId, type Choice, type Decision } from './choices.ts';
import { isMentioned } from './coverage.ts';
import { decideSketch } from './decisions.ts';
import { focusOn, type Focus } from './focus.ts';
import type { Nodes } from './nodes.ts';
import type { Sketch } from './sketch.ts';
import vocabulary from './vocabulary.json';

const beamWidth = 6;
const mostSketches = 10;
const mostSteps = 80;
/** A hypothesis this far behind the best one, in log-probability, is dropped. */
const reach = 7;
const unmentionedCost = 1.5;
/** These three are as in training/network.py. */
const [anchorCount, stateSize, nothingYet] = [4, 4 * 256, 2 * vocabulary.relations.length];

export interface Taken {
  readonly decision: Decision;
  readonly choice: Choice;
  /** Of each option. */
  readonly probabilities: readonly number[];
}

export interface Found {
  readonly sketch: Sketch;
  /** The log-probability of all its choices. */
  readonly score: number;
  readonly path: readonly Taken[];
}

interface Hypothesis extends Omit<Found, 'sketch'> {
  /** The score, less the cost of pointing at things that the question does not mention. It orders the beam. */
  readonly promise: number;
  readonly next: Decision;
  readonly state: Tensor['data'];
}

/** A generator cannot be copied, so each hypothesis is walked again from the start. */
function replay(nodes: Nodes, path: readonly Taken[]): IteratorResult<Decision, Sketch> {
  const deciding = decideSketch(nodes);
  return path.reduce((_, { choice }) => deciding.next(choice), deciding.next());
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

/** The likeliest whole sketches, best first. */
export async function search(nodes: Nodes, network: Network): Promise<Found[]> {
  const focus = await focusOn(nodes, network);
  const size = focus.places.length;
  const seenAs = new Map(focus.places.map((place, at) => [place, at]));
  const isSeen = (choice: Choice): boolean => typeof choice === 'string' || seenAs.has(choice);
  const idOf = (choice: Choice): number =>
    choiceId(typeof choice === 'string' ? choice : seenAs.get(choice)!);
  const strangers = new Set(
    nodes.schema.filter((place) => !isMentioned(nodes, nodes.targetAt(place), nodes.links.values)),
  );
  const costOf = (choice: Choice, path: readonly Taken[]): number =>
    typeof choice === 'number' && strangers.has(choice) && path.every((taken) => taken.choice !== choice)
      ? unmentionedCost
      : 0;
  const found: (Found & { promise: number })[] = [];
  let beam: Hypothesis[] = [
    {
      score: 0,
      promise: 0,
      path: [],
      next: replay(nodes, []).value as Decision,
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
        promise: parent.promise + Math.log(probabilities[at]!) - costOf(choice, parent.path),
        taken: { decision, choice, probabilities },
      }));
    });
    branches.sort((a, b) => b.promise - a.promise);
    const floor = Math.max(
      Math.max(branches[0]?.promise ?? -Infinity, found[0]?.promise ?? -Infinity) - reach,
      found[mostSketches - 1]?.promise ?? -Infinity,
    );
    const parents = beam;
    beam = [];
    for (const { row, score, promise, taken } of branches) {
      if (beam.length === beamWidth || promise < floor) break;
      const path = [...parents[row]!.path, taken];
      const after = replay(nodes, path);
      if (after.done) found.push({ sketch: after.value, score, promise, path });
      else
        beam.push({
          score,
          promise,
          path,
          next: after.value,
          state: next!.data.subarray(row * stateSize, (row + 1) * stateSize),
        });
    }
    found.sort((a, b) => b.promise - a.promise);
  }
  return found.slice(0, mostSketches);
}
