/** The question sets on which the built-in planner is measured, each as its figure is published. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scorings, type Scoring } from '../../src/lab/score/same-result.ts';
import { buildDatabases, questionsOf, validation } from '../questions/sets.ts';

export interface QuestionSet {
  readonly name: string;
  readonly questions: string;
  readonly databases: string;
  readonly fixes: boolean;
  readonly now: string;
  readonly scoring: Scoring;
}

const now = '2024-06-15T12:00:00';

/** Public gold SQL leaves in the faults that AskTab would fix, so those sets run with no fixes. */
export async function questionSets(data: string, out: string): Promise<QuestionSet[]> {
  await buildDatabases(validation.kept, join(out, 'kept'));
  for (const [name, isFollowUp] of [
    ['kept', false],
    ['kept-follow-ups', true],
  ] as const) {
    const questions = questionsOf(validation.kept).filter(({ before }) => Boolean(before) === isFollowUp);
    writeFileSync(join(out, `${name}.json`), JSON.stringify(questions));
  }
  const published = (name: string, folder: string, file: string): QuestionSet => ({
    name,
    questions: join(data, folder, file),
    databases: join(data, folder, 'database'),
    fixes: false,
    now,
    scoring: scorings.strict,
  });
  const cases = (name: string, questions: string, databases: string): QuestionSet => ({
    name,
    questions,
    databases,
    fixes: true,
    now,
    scoring: scorings.lenient,
  });
  return [
    cases('kept', join(out, 'kept.json'), join(out, 'kept')),
    cases('kept-follow-ups', join(out, 'kept-follow-ups.json'), join(out, 'kept')),
    cases('analysts', join(data, 'analysts/questions.json'), join(data, 'analysts')),
    cases('conversations', join(data, 'analysts/conversations.json'), join(data, 'analysts')),
    cases('traps', 'tests/fixtures/cases/traps.json', 'tests/fixtures/cases'),
    published('spider', 'spider', 'dev.json'),
    { ...published('spider-fixes', 'spider', 'dev.json'), fixes: true },
    published('spider-syn', 'spider', 'dev_syn.json'),
    published('bird', 'bird', 'dev.json'),
    published('bird-extra', 'bird', 'dev_extra.json'),
    { ...published('ehrsql', 'ehrsql', 'valid.json'), now: '2100-12-31T23:59:00' },
  ];
}
