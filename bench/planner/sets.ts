/** The question sets on which the built-in planner is measured, each as its figure is published. */
import { join } from 'node:path';
import { scorings, type Scoring } from '../../src/lab/score/same-result.ts';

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
export function questionSets(data: string): QuestionSet[] {
  const published = (name: string, folder: string, file: string): QuestionSet => ({
    name,
    questions: join(data, folder, file),
    databases: join(data, folder, 'database'),
    fixes: false,
    now,
    scoring: scorings.strict,
  });
  const cases = (name: string, databases: string): QuestionSet => ({
    name,
    questions: `tests/fixtures/cases/${name}.json`,
    databases,
    fixes: true,
    now,
    scoring: scorings.lenient,
  });
  return [
    cases('analyst', 'public/samples'),
    cases('traps', 'tests/fixtures/cases'),
    published('spider', 'spider', 'dev.json'),
    { ...published('spider-fixes', 'spider', 'dev.json'), fixes: true },
    published('spider-syn', 'spider', 'dev_syn.json'),
    published('bird', 'bird', 'dev.json'),
    published('bird-extra', 'bird', 'dev_extra.json'),
    { ...published('ehrsql', 'ehrsql', 'valid.json'), now: '2100-12-31T23:59:00' },
  ];
}
