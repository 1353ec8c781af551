/**
 * Unanswerable questions must read like answerable ones. So each database leaves out a few columns of its domain
 * and some common ones, and the usual families ask about them.
 */
import { readDomainFile, type Domain, type Entity, type Field } from './domain.ts';
import { absentMark } from './marks.ts';
import { readLists } from './phrases.ts';
import type { Random } from './random.ts';

const [common] = readDomainFile(new URL('words/absent.txt', import.meta.url));
const kin = Object.values(readLists('kin')).map(stems);
const wordedNotes = ['verb', 'did', 'done', 'event', 'sum', 'yes', 'no', 'rate'] as const;
const leadingWords = /^((?:with|without|who|that|no|not|an?|on|in|is|has) )*/;

function stems(phrases: readonly string[]): string[] {
  return phrases
    .flatMap((phrase) => phrase.toLowerCase().split(/[^a-z]+/))
    .filter((word) => word.length > 2 && !['date', 'with', 'without', 'not', 'who', 'that'].includes(word))
    .map((word) => word.replace(/s$/, '').slice(0, 4));
}

function fieldStems(field: Field): string[] {
  return stems([...field.words, ...wordedNotes.flatMap((note) => field.notes[note] ?? [])]);
}

/** Every word by which the rest of the domain might answer for something left out. */
function vocabulary(entities: readonly Entity[], except?: Field): Set<string> {
  const fields = entities.flatMap((entity) => entity.fields).filter((field) => field !== except);
  const words = new Set([
    ...stems(entities.flatMap((entity) => [...entity.nouns, ...[...entity.ties.values()].flat()])),
    ...fields.flatMap((field) => [
      ...fieldStems(field),
      ...stems([...field.source, ...(field.notes.says ?? [])]),
    ]),
  ]);
  const kindred = kin.filter((group) => group.some((stem) => words.has(stem)));
  return new Set([...words, ...kindred.flat()]);
}

function markWords(phrases: readonly string[]): string[] {
  return phrases.map((phrase) => phrase.replace(leadingWords, `$&${absentMark}`));
}

function markField(field: Field): Field {
  const notes = { ...field.notes };
  for (const note of wordedNotes) notes[note] &&= markWords(notes[note]);
  return { ...field, notes, words: markWords(field.words) };
}

function commonFields(entity: Entity): Field[] {
  const kinds = entity.fields.map((field) => field.kind);
  const sort = kinds.includes('person') ? 'person' : kinds.includes('name') ? 'thing' : 'event';
  return common?.entities.find(({ nouns }) => nouns[0] === sort)?.fields ?? [];
}

function mayLeaveOut(field: Field): boolean {
  const structural = ['name', 'person', 'key', 'derived', 'date', 'time', 'year'].includes(field.kind);
  return !structural && !field.notes.sum && !/quantity|price/.test(field.words.join());
}

/** `absent` holds the word lists of the tables and columns that the database will lack. */
export function withAbsences(
  random: Random,
  domain: Domain,
): { entities: Entity[]; absent: Set<readonly string[]> } {
  const known = vocabulary(domain.entities);
  const absent = new Set<readonly string[]>();
  const isNew = (field: Field, words = known): boolean => !fieldStems(field).some((stem) => words.has(stem));
  const leaveOut = (field: Field): Field => {
    const marked = markField(field);
    absent.add(marked.words);
    return marked;
  };

  const entities = domain.entities.map((entity) => {
    if (entity.fields.length < 3) return entity;
    const own = entity.fields.map((field) =>
      mayLeaveOut(field) && random.chance(0.12) && isNew(field, vocabulary(domain.entities, field))
        ? leaveOut(field)
        : field,
    );
    const added = random.shuffled(commonFields(entity).filter((field) => isNew(field)));
    return { ...entity, fields: [...own, ...added.slice(0, 3).map(leaveOut)] };
  });

  const owners = entities.filter((entity) => entity.fields.length >= 3);
  const events = common?.entities.filter((entity) => entity.fields[0]?.kind === 'key') ?? [];
  for (const event of random.shuffled(events).slice(0, 3)) {
    if (stems(event.nouns).some((stem) => known.has(stem))) continue;
    const owner = random.pick(owners).nouns.slice(0, 1);
    const nouns = markWords(event.nouns);
    const fields = event.fields.map((key) => ({ ...markField(key), words: owner, source: owner }));
    absent.add(nouns);
    entities.push({ nouns, fields, ties: new Map() });
  }
  return { entities, absent };
}
