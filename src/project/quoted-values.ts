/** The values from the data that knowledge quotes, so that a person can look them over before it leaves the machine. */
import type { Dataset } from '../engine/dataset.ts';
import { valueIndexOf } from '../engine/link/value-index.ts';
import { findValues } from '../engine/link/value-links.ts';
import { readWords } from '../engine/link/words.ts';
import { timeUnits } from '../engine/sql/plan/schema.ts';
import { sections, type Item, type Knowledge, type Section } from '../engine/knowledge/knowledge.ts';
import { labelOf } from '../engine/knowledge/labels.ts';

export interface Quoting {
  readonly label: string;
  readonly values: readonly string[];
  /** The part of the knowledge that holds them, to pass as a change's `remove`. */
  readonly part: Partial<Knowledge>;
}

/** A quoted name, which is passed over; a string; or numbers that something is compared with. */
const constants =
  /"(?:[^"]|"")*"|'((?:[^']|'')*)'|(?:[=<>]|\b(?:between|and)\b)\s*(-?\d[\d.]*)|\bin\s*\(([-\d.,\s]+)\)/gi;

function isDateNotation(text: string): boolean {
  return /^(%[A-Za-z][-/: ]?)+$/.test(text) || timeUnits.some((unit) => text === unit);
}

function constantsIn(sql: string): string[] {
  return [...sql.matchAll(constants)].flatMap(([, text, number, list]) => {
    if (text?.trim() && !isDateNotation(text)) return text.replaceAll("''", "'");
    return number ?? list?.split(',').map((each) => each.trim()) ?? [];
  });
}

/** The stored text values that prose mentions, as far as the linker's index knows them. */
export async function valuesMentioned(text: string, dataset: Dataset): Promise<string[]> {
  const index = await valueIndexOf(dataset);
  const found = text.split('\n').flatMap((question) => {
    const { words, quotes } = readWords(question);
    return findValues({ question, words, texts: quotes, names: [], cues: [] }, index);
  });
  return [
    ...new Set(
      found.flatMap(({ match, score, values }) =>
        match === 'exact' && score >= 0.9 ? values.map(String) : [],
      ),
    ),
  ];
}

function proseOf(item: Item): string {
  const parts = [
    'description' in item && item.description,
    'question' in item && item.question,
    'questions' in item && item.questions,
    'synonyms' in item && item.synonyms,
  ];
  return parts.flat().filter(Boolean).join('\n');
}

/** Pass the dataset without its knowledge, so that the values of hidden columns are found too. */
export async function storedValuesIn(knowledge: Knowledge, dataset: Dataset): Promise<Quoting[]> {
  const { instructions } = knowledge;
  const found: Quoting[] = [
    {
      label: 'The instructions',
      values: await valuesMentioned(instructions, dataset),
      part: { instructions },
    },
  ];
  for (const section of sections) {
    for (const item of knowledge[section] as readonly Item<Section>[]) {
      const values = [
        ...('sql' in item ? constantsIn(item.sql) : []),
        ...('value' in item ? [String(item.value)] : []),
        ...(await valuesMentioned(proseOf(item), dataset)),
      ];
      found.push({
        label: labelOf(section, item),
        values: [...new Set(values)],
        part: { [section]: [item] },
      });
    }
  }
  return found.filter(({ values }) => values.length > 0);
}
