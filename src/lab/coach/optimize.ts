/** Loops the coach within a budget, and keeps a round only if the whole dev split is no worse for it. */
import { coach, studyAll, type Advice, type Classroom } from './coach.ts';
import { teach } from './lesson.ts';
import type { Study } from './study.ts';

export interface Optimized {
  readonly kept: readonly Advice[];
  readonly tried: number;
  /** Right answers among the `of` dev questions. Both flatter: only the test split can confirm a gain. */
  readonly before: number;
  readonly after: number;
  readonly of: number;
  readonly ended: 'done' | 'budget';
}

const MOST_ROUNDS = 3;

function rightIn(studies: readonly Study[]): number {
  return studies.filter(({ result }) => result.right).length;
}

export async function optimize(room: Classroom): Promise<Optimized> {
  const { conditions } = room;
  let studies = await studyAll(room);
  let { knowledge } = room;
  const before = rightIn(studies);
  const kept: Advice[] = [];
  let tried = 0;

  for (let round = 0; round < MOST_ROUNDS && !conditions.meter.isSpent; round++) {
    const coaching = await coach({ ...room, knowledge }, studies);
    tried += coaching.tried;
    const advice = coaching.advice.filter(({ effect }) => effect);
    if (advice.length === 0) break;
    const taught = teach(
      knowledge,
      advice.map(({ lesson }) => lesson),
    );
    // A lesson can move a question that does not use its words, so all are asked again. With the budget spent, the
    // trials of the questions that each lesson touches stand.
    const again = await studyAll({
      ...room,
      knowledge: taught,
      dev: studies.map(({ question }) => ({ question })),
    });
    const checked = [...again, ...coaching.studies.slice(again.length)];
    if (rightIn(checked) < rightIn(studies)) break;
    kept.push(...advice);
    const isStalled = rightIn(checked) === rightIn(studies);
    [knowledge, studies] = [taught, checked];
    if (isStalled) break;
  }
  const ended = conditions.meter.isSpent ? 'budget' : 'done';
  return { kept, tried, before, after: rightIn(studies), of: studies.length, ended };
}
