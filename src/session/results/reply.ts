/** An answer as the page gets it: its first rows, and a handle on the rest. */
import type { Answer } from '../../engine/answer.ts';
import type { Context } from '../../engine/context.ts';
import { columnsWithRows } from '../../engine/edit/rows-behind.ts';
import { markedIfNotRun } from '../../engine/not-run.ts';
import { bind } from '../../engine/sql/plan/bind.ts';
import type { Rows } from '../../engine/ports.ts';
import { chooseChart, type ChartChoice } from './chart-choice.ts';
import { describeColumns, type ResultColumn } from './columns.ts';
import type { HeldResults } from './held.ts';

export interface ResultView {
  /** Names the held rows, until the page releases them. */
  readonly id: number;
  readonly columns: readonly ResultColumn[];
  readonly rowCount: number;
  /** Whether the row cap cut the result, so that `rowCount` is less than the whole. */
  readonly truncated: boolean;
  readonly firstRows: Rows['rows'];
  readonly chart: ChartChoice;
  /** The columns whose cells can show the rows behind them. */
  readonly drillable: readonly number[];
}

export interface Reply {
  readonly answer: Omit<Answer, 'rows' | 'columns' | 'truncated'>;
  /** Null when nothing ran. */
  readonly result: ResultView | null;
  /** Whether the question changed the previous plan, and did not stand alone. */
  readonly followsUp?: boolean;
}

const firstRowCount = 100;

export function replyTo(whole: Answer, context: Context, results: HeldResults): Reply {
  const { rows, columns: names, truncated, ...answer } = markedIfNotRun(whole);
  const { plan, sql, params } = answer;
  if (!rows || !names || sql === null) return { answer, result: null };

  const { dataset, deadlineMs } = context;
  const columns = describeColumns({ columns: names, rows, truncated }, plan, dataset.catalog);
  const rerun = (rowCap: number, signal?: AbortSignal): Promise<Rows> => {
    const checked = plan && bind(plan, dataset.catalog);
    const statement = { sql, params: params ?? [], reads: checked?.ok ? checked.bound.reads : undefined };
    // Many more rows take longer than a question may.
    return dataset.database.query(statement, { rowCap, signal, deadlineMs: deadlineMs * 10 });
  };

  return {
    answer,
    result: {
      id: results.hold({ answer: whole, columns, rows, rerun }),
      columns,
      rowCount: rows.length,
      truncated,
      firstRows: rows.slice(0, firstRowCount),
      chart: chooseChart(columns, rows, plan),
      drillable: plan ? columnsWithRows(answer.proposed ?? plan, dataset.catalog) : [],
    },
  };
}
