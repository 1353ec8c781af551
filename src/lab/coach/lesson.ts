/** One change to the knowledge that the coach proposes. None holds a question or its answer. */
import { z } from 'zod';
import { keyName } from '../../engine/catalog/lookup.ts';
import { knowledgeSchema, type Knowledge } from '../../engine/knowledge/knowledge.ts';
import { changeKnowledge, itemKey, joinKey, mergeKnowledge, nameKey } from '../../engine/knowledge/merge.ts';

const { joins, formulas, terms } = knowledgeSchema.shape;

export const lessonSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('synonym'),
    phrase: z.string(),
    table: z.string(),
    column: z.string().optional(),
  }),
  z.object({ kind: z.literal('join'), join: joins.unwrap().element }),
  z.object({ kind: z.literal('formula'), formula: formulas.unwrap().element }),
  z.object({ kind: z.literal('term'), term: terms.unwrap().element }),
]);
export type Lesson = z.infer<typeof lessonSchema>;

function partOf(lesson: Lesson): Partial<Knowledge> {
  switch (lesson.kind) {
    case 'synonym':
      return { notes: [{ table: lesson.table, column: lesson.column, synonyms: [lesson.phrase] }] };
    case 'join':
      return { joins: [lesson.join] };
    case 'formula':
      return { formulas: [lesson.formula] };
    case 'term':
      return { terms: [lesson.term] };
  }
}

export function teach(knowledge: Knowledge, lessons: readonly Lesson[]): Knowledge {
  return lessons.reduce((taught, lesson) => mergeKnowledge(taught, partOf(lesson)), knowledge);
}

/** Takes one lesson back, and leaves what has been added since. */
export function unteach(knowledge: Knowledge, lesson: Lesson): Knowledge {
  const remove = partOf(lesson);
  if (lesson.kind !== 'synonym') return changeKnowledge(knowledge, { remove });
  const notes = knowledge.notes
    .filter((note) => itemKey('notes', note) === itemKey('notes', lesson))
    .map((note) => ({
      ...note,
      synonyms: note.synonyms?.filter((each) => nameKey(each) !== nameKey(lesson.phrase)),
    }));
  return changeKnowledge(knowledge, { remove, add: { notes } });
}

/** Whether the knowledge has its own word on the matter, which a lesson must not replace. */
export function isCovered(knowledge: Knowledge, lesson: Lesson): boolean {
  if (lesson.kind === 'join') return knowledge.joins.some((join) => joinKey(join) === joinKey(lesson.join));
  const isPhrase = (name: string): boolean => nameKey(name) === nameKey(phraseOf(lesson) ?? '');
  if (lesson.kind !== 'synonym')
    return [...knowledge.formulas, ...knowledge.terms].some(({ name }) => isPhrase(name));
  return knowledge.notes.some(
    (note) => itemKey('notes', note) === itemKey('notes', lesson) && note.synonyms?.some(isPhrase),
  );
}

/** The words that it gives a meaning to. */
export function phraseOf(lesson: Lesson): string | undefined {
  if (lesson.kind === 'join') return undefined;
  return lesson.kind === 'synonym'
    ? lesson.phrase
    : (lesson.kind === 'term' ? lesson.term : lesson.formula).name;
}

/** As a diff: where in the knowledge, and the line that is added there. */
export function diffOf(lesson: Lesson): { readonly where: string; readonly added: string } {
  switch (lesson.kind) {
    case 'synonym':
      return {
        where: [lesson.table, lesson.column].filter(Boolean).join('.'),
        added: `synonym: ${lesson.phrase}`,
      };
    case 'join':
      return {
        where: lesson.join.from.table,
        added: `join: ${keyName(lesson.join.from)} = ${keyName(lesson.join.to)}`,
      };
    case 'formula': {
      const { table, kind, name, sql } = lesson.formula;
      return { where: table, added: `${kind}: ${name} = ${sql}` };
    }
    case 'term':
      return { where: 'Definitions', added: `${lesson.term.name}: ${lesson.term.description}` };
  }
}

export function lessonKey(lesson: Lesson): string {
  const { where, added } = diffOf(lesson);
  return `${where} + ${added}`;
}
