/** Turns words that follow a noun ("with no fax") into a verb phrase ("have no fax"). */
import type { Wording } from './column-filters.ts';
import { readLists } from './phrases.ts';
import type { Scene } from './scene.ts';

const presentTense = readLists('present-tense');
const pastParticiple =
  /^(not |never )?\W?(\w+ed|sold|paid|made|sent|held|built|born|written|taken|bought|seen|run) /;

/** In the plural. */
export function predicateOf(scene: Scene, wording: Wording): string | undefined {
  if (wording.predicate) return wording.predicate;
  const text = wording.after ?? wording.before ?? '';
  const [first = ''] = text.split(' ');
  const [present] = presentTense[first] ?? [];
  if (present) return text.replace(first, present);
  if (/^(whose|where|excluding|except|other than)/.test(text)) return undefined;
  if (first === 'who' || first === 'that') return text.slice(first.length + 1);
  if (/^without an? /.test(text)) return text.replace(/^without an?/, scene.say('have-no'));
  if (first === 'without') return text.replace(/^without( any)?/, 'have no');
  return `${pastParticiple.test(`${text} `) && scene.random.chance(0.85) ? 'were' : 'are'} ${text}`;
}

const singularVerbs: Readonly<Record<string, string>> = { are: 'is', were: 'was', have: 'has', do: 'does' };

/** Puts the verbs of relative clauses in the singular. */
export function singular(text: string): string {
  return text.replace(
    /(?<=\b(?:who|that) )(are|were|have|do)(?=\b|n't)/g,
    (verb) => singularVerbs[verb] ?? verb,
  );
}
