/** The coach, the optimizer and synth. All that they learn from is the dev split. */
import { inFull } from '../lab/benchmark/question.ts';
import { coach, type Classroom, type Coaching } from '../lab/coach/coach.ts';
import { isCovered, lessonKey, teach, unteach, type Lesson } from '../lab/coach/lesson.ts';
import { optimize, type Optimized } from '../lab/coach/optimize.ts';
import { costText, Meter } from '../lab/run/meter.ts';
import type { Budget } from '../lab/run/run.ts';
import { differences, stampOf } from '../lab/run/stamp.ts';
import { devSplit, storedLessons } from '../lab/store/dev-split.ts';
import { synthesise, type Draft } from '../lab/synth/synth.ts';
import { requireUnchanged, settingOf, workspaceOf, type OnProgress } from './lab-setting.ts';
import { projectOf } from './project.ts';
import type { Session } from './session.ts';

export interface Job {
  readonly budget: Budget;
  /** Whether the loaded model takes part. */
  readonly withModel: boolean;
}

export type Advised = Omit<Coaching, 'studies'> & Pick<Optimized, 'ended'>;

interface CoachService {
  advise(job: Job, signal: AbortSignal, onProgress: OnProgress): Promise<Advised>;
  /** Takes the advice that it keeps. */
  optimize(job: Job, signal: AbortSignal, onProgress: OnProgress): Promise<Optimized>;
  accept(lessons: readonly Lesson[]): Promise<void>;
  undo(lesson: Lesson): Promise<void>;
  draft(count: number, job: Job, signal: AbortSignal, onProgress: OnProgress): Promise<Draft[]>;
}

export function createService(session: Session): CoachService {
  let batches = 0;

  async function inClassroom<Value>(
    { budget, withModel }: Job,
    signal: AbortSignal,
    onProgress: OnProgress,
    work: (room: Classroom) => Promise<Value>,
  ): Promise<Value> {
    const setting = await settingOf(session);
    const { workspace, settings, base, knowledge } = setting;
    // The knowledge is about the open data, so questions on other databases have nothing to teach it.
    const questions = (await devSplit.questions(workspace)).filter(({ database }) => database === undefined);
    if (questions.length === 0) throw new Error('The dev split has no questions on the open data.');
    const model = withModel ? setting.planners.model : undefined;
    const planners = { ...setting.planners, model, network: await session.network() };
    const stamp = await stampOf({ ...settings, data: setting.stamp.data }, base.catalog, knowledge, planners);
    const last = (await devSplit.runs(workspace)).find(
      ({ run }) => differences(run.stamp, stamp).length === 0,
    );
    const dev = questions.map((question) => {
      const at = last?.run.questions.findIndex(
        (each) => inFull(each) === inFull(question) && each.sql === question.sql,
      );
      return { question, result: last?.results[at ?? -1] };
    });
    const meter = new Meter(budget);
    const conditions = { ...settings, planners, meter, signal };
    const value = await work({
      dev,
      base,
      knowledge,
      conditions,
      onProgress: (label) => onProgress(`${label}; ${costText(meter)}`),
    });
    requireUnchanged(session, setting);
    return value;
  }

  async function accept(lessons: readonly Lesson[]): Promise<void> {
    const workspace = await workspaceOf(session);
    const { knowledge } = projectOf(session).view;
    const fresh = lessons.filter((lesson) => !isCovered(knowledge, lesson));
    await storedLessons.update(workspace, (held = []) => [
      ...held.filter((old) => isCovered(knowledge, old)),
      ...fresh,
    ]);
    await projectOf(session).change((current) => teach(current, fresh));
  }

  return {
    accept,

    advise: (job, signal, onProgress) =>
      inClassroom(job, signal, onProgress, async (room) => {
        const { studies, ...coaching } = await coach(room);
        return { ...coaching, ended: room.conditions.meter.isSpent ? 'budget' : 'done' };
      }),

    async optimize(job, signal, onProgress) {
      const optimized = await inClassroom(job, signal, onProgress, optimize);
      await accept(optimized.kept.map(({ lesson }) => lesson));
      return optimized;
    },

    async undo(lesson) {
      await projectOf(session).change((knowledge) => unteach(knowledge, lesson));
      const isOther = (other: Lesson): boolean => lessonKey(other) !== lessonKey(lesson);
      await storedLessons.update(await workspaceOf(session), (held = []) => held.filter(isOther));
    },

    async draft(count, { budget, withModel }, signal, onProgress) {
      const { workspace, settings, planners } = await settingOf(session);
      const meter = new Meter(budget);
      const known = await devSplit.questions(workspace);
      const options = {
        count,
        seed: settings.seed + batches++,
        known,
        meter,
        model: withModel ? planners.model : undefined,
      };
      const drafts: Draft[] = [];
      for await (const draft of synthesise(session.context({ now: settings.now, signal }), options)) {
        onProgress(`Drafted ${drafts.push(draft)} of ${count}, in ${costText(meter)}`, drafts.length / count);
      }
      return drafts;
    },
  };
}
