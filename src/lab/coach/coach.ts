/** Learns from the dev split: proposes lessons from the gap between our plans and the gold ones, and tries each. */
import type { Dataset } from '../../engine/dataset.ts';
import { taughtDataset } from '../../engine/knowledge/apply.ts';
import type { Knowledge } from '../../engine/knowledge/knowledge.ts';
import { inFull, type Question } from '../benchmark/question.ts';
import type { Result } from '../run/run.ts';
import type { Conditions } from '../run/runner.ts';
import { definitionCandidates } from './definitions.ts';
import { isCovered, lessonKey, phraseOf, teach, type Lesson } from './lesson.ts';
import { whyMemorising } from './memorising.ts';
import { stemsOf } from './phrases.ts';
import { study, type Candidate, type Case, type Study } from './study.ts';
import { synonymCandidates } from './synonyms.ts';

export interface Classroom {
  /** Dev questions, with their results under `knowledge` where a run has them. */
  readonly dev: readonly { readonly question: Question; readonly result?: Result }[];
  /** The data without any knowledge. */
  readonly base: Dataset;
  readonly knowledge: Knowledge;
  readonly conditions: Conditions;
  readonly onProgress?: (label: string) => void;
}

export interface Advice {
  readonly lesson: Lesson;
  /** The dev questions that it was drawn from. */
  readonly evidence: readonly string[];
  /** On the dev questions that it touches, given the advice before it. Absent when only a model could show it. */
  readonly effect?: { readonly touched: number; readonly fixed: number; readonly broken: number };
}

export interface Coaching {
  readonly advice: readonly Advice[];
  readonly refused: readonly { readonly lesson: Lesson; readonly why: string }[];
  /** How many lessons were tried, kept or not. */
  readonly tried: number;
  /** The dev questions with all of the tried advice taken. */
  readonly studies: readonly Study[];
}

interface Trial {
  readonly candidate: Candidate<Lesson>;
  readonly dataset: Dataset;
  /** Each study that was repeated, and how it came out. */
  readonly after: Map<Study, Study>;
}

const LEAST_WEIGHT = 0.25;
/** Meanings of one phrase that are tried, and the questions on which they are compared. */
const MOST_RIVALS = 3;
const SAMPLE = 3;
/** A rival with less than this share of the likeliest meaning's weight is not tried. */
const LEAST_RIVAL = 0.35;
/** Weights from which a lesson need turn no answer right: if it brings the answers nearer, and if it breaks none. */
const SUPPORTED = 0.55;
const BORNE_OUT = 1.3;
/** Merit moves by this much with any change of wording. */
const NOISE = 0.15;

export async function studyAll({
  dev,
  base,
  knowledge,
  conditions,
  onProgress,
}: Classroom): Promise<Study[]> {
  const dataset = await taughtDataset(base, knowledge);
  const studies: Study[] = [];
  for (const { question, result } of dev) {
    if (conditions.meter.isSpent) break;
    onProgress?.(`Reading question ${studies.length + 1} of ${dev.length}`);
    const studied = await conditions.meter.inTime(study(question, dataset, conditions, result));
    if (studied) studies.push(studied);
  }
  return studies;
}

/** Changes nothing: the advice is for a person, or the optimizer, to take. It stops when the budget is spent. */
export async function coach(room: Classroom, known?: readonly Study[]): Promise<Coaching> {
  const { base, conditions } = room;
  let studies = known ?? (await studyAll(room));
  let { knowledge } = room;
  let dataset = await taughtDataset(base, knowledge);
  let candidates = candidatesIn(studies, dataset);
  const seen = new Set<string>();
  const advice: Advice[] = [];
  const refused: Coaching['refused'][number][] = [];
  let tried = 0;

  function isWorthTrying({ lesson, evidence }: Candidate<Lesson>): boolean {
    const asked = evidence.map(({ question }) => question.question);
    const why = whyMemorising(lesson, asked, dataset.catalog);
    if (why) refused.push({ lesson, why });
    else if (lesson.kind === 'term' && !conditions.planners.model) advice.push({ lesson, evidence: asked });
    else return true;
    return false;
  }

  /** False when the time ran out, and the trial proves nothing. */
  async function repeat(trial: Trial, some: readonly Study[]): Promise<boolean> {
    for (const before of some.filter((each) => !trial.after.has(each))) {
      const after = await conditions.meter.inTime(study(before.question, trial.dataset, conditions));
      if (!after) return false;
      trial.after.set(before, after);
    }
    return true;
  }

  while (!conditions.meter.isSpent) {
    const open = candidates.filter(
      ({ lesson }) => !seen.has(lessonKey(lesson)) && !isCovered(knowledge, lesson),
    );
    if (!open[0]) break;
    const subject = subjectOf(open[0].lesson);
    const meanings = open.filter(({ lesson }) => subjectOf(lesson) === subject);
    for (const { lesson } of meanings) seen.add(lessonKey(lesson));
    const rivals = rivalsAmong(meanings);
    room.onProgress?.(`Trying “${phraseOf(open[0].lesson) ?? subject}”; ${advice.length} kept so far`);

    const touched = studies.filter((each) => touches(open[0]!.lesson, each));
    const sample = open[0].evidence.toSorted((a, b) => a.merit - b.merit).slice(0, SAMPLE);
    const trials: Trial[] = [];
    for (const candidate of rivals.filter(isWorthTrying)) {
      const trial = {
        candidate,
        dataset: await taughtDataset(base, teach(knowledge, [candidate.lesson])),
        after: new Map(),
      };
      if (!(await repeat(trial, sample))) return { advice, refused, tried, studies };
      trials.push(trial);
      tried++;
    }
    const [best] = trials.sort((a, b) => standing(b) - standing(a));
    if (!best || (best.candidate.weight < SUPPORTED && !helps(best))) continue;
    if (!(await repeat(best, touched)) || !helps(best)) continue;

    const { lesson, evidence } = best.candidate;
    advice.push({
      lesson,
      evidence: evidence.map(({ question }) => question.question),
      effect: effectOf(best),
    });
    knowledge = teach(knowledge, [lesson]);
    dataset = best.dataset;
    studies = studies.map((each) => best.after.get(each) ?? each);
    candidates = candidatesIn(studies, dataset);
  }
  return { advice, refused, tried, studies };
}

/** Likeliest first. Each has a question behind it that was wrong, or not sure. */
function candidatesIn(studies: readonly Study[], dataset: Dataset): Candidate<Lesson>[] {
  const cases = studies.filter((each): each is Case => each.gold !== undefined && each.result.right !== null);
  const isFailure = ({ result }: Study): boolean => !result.right || result.status !== 'answered';
  return [...synonymCandidates(cases, dataset.catalog), ...definitionCandidates(cases, dataset)]
    .filter(({ weight, evidence }) => weight >= LEAST_WEIGHT && evidence.some(isFailure))
    .sort((a, b) => b.weight - a.weight);
}

/** The meanings worth a trial. The weights of two kinds of lesson do not compare, so each kind has its own. */
function rivalsAmong(meanings: readonly Candidate<Lesson>[]): Candidate<Lesson>[] {
  const leaderOf = ({ kind }: Lesson): Candidate<Lesson> =>
    meanings.find(({ lesson }) => lesson.kind === kind)!;
  const distinct = new Map(meanings.toReversed().map((each) => [lessonKey(each.lesson), each]));
  return meanings
    .filter((each) => distinct.get(lessonKey(each.lesson)) === each)
    .filter(({ lesson, weight }) => weight >= LEAST_RIVAL * leaderOf(lesson).weight)
    .slice(0, MOST_RIVALS);
}

/** Lessons with one subject are rivals: at most one of them is kept. */
function subjectOf(lesson: Lesson): string {
  const phrase = phraseOf(lesson);
  return phrase === undefined ? lessonKey(lesson) : stemsOf(phrase).join(' ');
}

function touches(lesson: Lesson, { question, tables }: Study): boolean {
  if (lesson.kind === 'join') return tables.has(lesson.join.from.table) && tables.has(lesson.join.to.table);
  return ` ${stemsOf(inFull(question)).join(' ')} `.includes(` ${subjectOf(lesson)} `);
}

function gainOf({ after }: Trial): number {
  return [...after].reduce((sum, [before, now]) => sum + now.merit - before.merit, 0);
}

/** Where rivals do about as well, the words decide. */
function standing(trial: Trial): number {
  return gainOf(trial) + 0.2 * trial.candidate.weight;
}

function effectOf({ after }: Trial): NonNullable<Advice['effect']> {
  const pairs = [...after].map(([before, now]) => [before.result.right, now.result.right]);
  return {
    touched: pairs.length,
    fixed: pairs.filter(([was, is]) => !was && is).length,
    broken: pairs.filter(([was, is]) => was && !is).length,
  };
}

function helps(trial: Trial): boolean {
  const { fixed, broken } = effectOf(trial);
  if (fixed !== broken) return fixed > broken;
  const { weight } = trial.candidate;
  return weight >= SUPPORTED && gainOf(trial) > (weight >= BORNE_OUT ? -NOISE : 0);
}
