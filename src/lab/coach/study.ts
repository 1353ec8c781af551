/** One dev question as the coach sees it: its words, the gold plan, and how near our answer came. */
import { createContext } from '../../engine/context.ts';
import type { Dataset } from '../../engine/dataset.ts';
import { namesAttribute } from '../../engine/link/cues.ts';
import { link } from '../../engine/link/link.ts';
import type { Links, Span } from '../../engine/link/links.ts';
import { covers } from '../../engine/link/spans.ts';
import { inOwnWords, synonymsIn } from '../../engine/link/taught.ts';
import { isGrammarWord, isMark } from '../../engine/link/words.ts';
import type { BoundPlan } from '../../engine/sql/plan/bound.ts';
import { inFull, type Question } from '../benchmark/question.ts';
import type { Result } from '../run/run.ts';
import { attempt, type Conditions } from '../run/runner.ts';
import { bindSql } from '../score/gold.ts';
import { columnName, factsOf, type PlanFacts } from '../score/plan-facts.ts';

export interface Study {
  readonly question: Question;
  readonly result: Result;
  readonly links: Links;
  /** The words that are a synonym already. */
  readonly taught: readonly Span[];
  /** The tables and columns that the question names in full, in its own words or by a synonym. */
  readonly named: ReadonlySet<string>;
  /** Absent for an unanswerable question, and for SQL that no plan can say. */
  readonly gold?: { readonly bound: BoundPlan; readonly facts: PlanFacts };
  /** The tables that the gold or our answer reads. */
  readonly tables: ReadonlySet<string>;
  /** Above 1 when right. Otherwise it grows with what our plan shares with the gold one. */
  readonly merit: number;
}

/** A study that has something to learn from. */
export type Case = Study & Required<Pick<Study, 'gold'>>;

export interface Candidate<Taught> {
  readonly lesson: Taught;
  /** How well the words and the gold plans support it, before any trial. */
  readonly weight: number;
  readonly evidence: readonly Study[];
}

/** With a `known` result, the question is not asked again. */
export async function study(
  question: Question,
  dataset: Dataset,
  conditions: Conditions,
  known?: Result,
): Promise<Study> {
  const result = known ?? (await attempt(question, dataset, conditions)).result;
  const context = createContext(dataset, { now: conditions.now, signal: conditions.signal });
  const [gold, found] = await Promise.all(
    [question, { sql: result.sql, dialect: undefined }].map(async ({ sql, dialect }) => {
      const checked = sql === null ? undefined : await bindSql(sql, context, dialect);
      return checked?.ok ? { bound: checked.bound, facts: factsOf(checked.bound) } : undefined;
    }),
  );
  const links = await link(inFull(question), context);
  const tables = new Set([...(gold?.facts.tables ?? []), ...(found?.facts.tables ?? [])]);
  const { names } = await inOwnWords(links, context);
  const named = new Set(names.filter(({ match }) => match === 'exact').map(nameOf));
  const taught = synonymsIn(links, dataset.catalog);
  const merit = meritOf(result, gold?.facts, found?.facts);
  return { question, result, links, taught, named, gold, tables, merit };
}

function meritOf({ right, status, confidence }: Result, gold?: PlanFacts, found?: PlanFacts): number {
  const sure = Number(status === 'answered');
  if (right) return 1 + 0.1 * sure + 0.2 * confidence;
  if (!gold || !found) return -0.1 * sure;
  const partsOf = (facts: PlanFacts): Set<string> =>
    new Set([...facts.tables, ...facts.columns.keys(), ...facts.values, ...facts.aggregates]);
  const [wanted, given] = [partsOf(gold), partsOf(found)];
  const shared = [...wanted].filter((part) => given.has(part)).length;
  return (0.6 * shared) / (wanted.size + given.size - shared || 1) - 0.1 * sure;
}

export function nameOf({ table, column }: { readonly table: string; readonly column?: string }): string {
  return column === undefined ? table : columnName({ table, column });
}

/** Whether a word is a value that the gold looks for, a number or a date: part of this one question, and never of a lesson. */
export function isLiteralAt({ links, gold }: Case, at: number): boolean {
  const { values, numbers, periods, texts } = links;
  const read = new Set(gold.bound.reads.map(columnName));
  const sure = values.filter(
    (value) => value.score >= 0.9 && value.match !== 'flag' && read.has(nameOf(value)),
  );
  const spans: readonly Span[] = [...sure, ...numbers, ...periods, ...texts.filter(({ quoted }) => quoted)];
  return spans.some((span) => covers(span, at));
}

/** The places of the words that mean something, and name nothing that the gold plan reads. */
export function spareWords(studied: Case): Set<number> {
  const { links, taught, gold } = studied;
  const used = new Set([...gold.facts.tables, ...gold.bound.reads.map(columnName)]);
  const naming = [
    ...taught,
    ...links.names.filter((name) => name.match !== 'synonym' && used.has(nameOf(name))),
  ];
  return new Set(
    links.words.flatMap((word, at) => {
      const isFrame =
        word.role === 'cue' ||
        namesAttribute(word) ||
        isMark(word) ||
        word.reads.length < 2 ||
        isGrammarWord(word.reads) ||
        (at === 0 && word.role === 'stop');
      return isFrame || isLiteralAt(studied, at) || naming.some((name) => covers(name, at)) ? [] : at;
    }),
  );
}
