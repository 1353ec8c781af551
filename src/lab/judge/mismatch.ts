/** An answer beside its gold, with the rows of both: what a judge or a person needs to rule on it. */
import type { Context } from '../../engine/context.ts';
import { readPlan } from '../../engine/sql/plan/reading.ts';
import type { Rows } from '../../engine/ports.ts';
import type { Question } from '../benchmark/question.ts';
import type { Result } from '../run/run.ts';
import { runGold } from '../score/gold.ts';

export interface Side extends Pick<Rows, 'columns' | 'rows'> {
  readonly sql: string | null;
  /** The query in English, or why there are no rows. */
  readonly reading: string;
  readonly rowCount?: number;
}

export interface Sides {
  readonly gold: Side;
  readonly answer: Side;
}

const SHOWN_ROWS = 8;

async function sideOf(
  sql: string | null,
  otherwise: string,
  context: Context,
  dialect?: Question['dialect'],
): Promise<Side> {
  const ran = sql === null ? undefined : await runGold(sql, context, dialect);
  if (!ran?.ok) return { sql, reading: ran?.reason ?? otherwise, columns: [], rows: [] };
  const reading = ran.bound ? readPlan(ran.bound) : '';
  return {
    sql,
    reading,
    columns: ran.columns,
    rows: ran.rows.slice(0, SHOWN_ROWS),
    rowCount: ran.rows.length,
  };
}

/** Runs keep no rows, so both queries run again. */
export async function sidesOf(question: Question, result: Result, context: Context): Promise<Sides> {
  return {
    gold: await sideOf(question.sql, 'The data cannot answer this.', context, question.dialect),
    answer: await sideOf(result.sql, result.reason ?? 'No answer.', context),
  };
}
