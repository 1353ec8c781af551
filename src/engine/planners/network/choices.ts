/** A decision, and the numbering of its options: first the fixed labels, then the nodes. */
import vocabulary from './vocabulary.json';

/** A fixed label, or the place of a node. */
export type Choice = string | number;

export interface Decision {
  readonly kind: string;
  readonly options: readonly Choice[];
  /** What the known query chooses, when one is being taken apart for training. */
  readonly known?: Choice;
}

/** Asks for decisions one at a time, and ends with what they built. */
export type Deciding<Result> = Generator<Decision, Result, Choice>;

export const labelCount = vocabulary.labels.length;
const labelIds = new Map(vocabulary.labels.map((label, id) => [label, id]));

export function choiceId(choice: Choice): number {
  return typeof choice === 'number' ? labelCount + choice : labelIds.get(choice)!;
}

export function decisionId(kind: string): number {
  return vocabulary.decisions.indexOf(kind);
}

/** A decision with one option is not put to the network. */
export function* decide<const Option extends Choice>(
  kind: string,
  options: readonly Option[],
  known: Choice | undefined,
): Deciding<Option> {
  if (options.length === 1 && (known ?? options[0]) === options[0]) return options[0]!;
  return (yield { kind, options, known }) as Option;
}
