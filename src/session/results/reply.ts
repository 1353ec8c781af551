/** An answer as the page gets it: its first rows, and a handle on the rest. */
import type { Answer } from '../../engine/answer.ts';
import type { Context } from '../../engine/context.ts';
import { describe } from '../../engine/query/describe/describe.ts';
import { textOf, type Words } from '../../engine/query/describe/spans.ts';
import { bind } from '../../engine/sql/plan/bind.ts';
import type { Rows } from '../../engine/ports.ts';
import { holdsChange } from '../../report/why/change.ts';
import { chooseChart, type ChartChoice } from './chart-choice.ts';
import { describeColumns, type ResultColumn } from './columns.ts';
import type { HeldResults } from './held.ts';
import { meaningsOf } from './meanings.ts';
import { columnsWithRows } from './rows-behind.ts';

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
  /** Whether it can be asked why it changed. */
  readonly hasChange: boolean;
  /** For the rows behind a total: what one of their columns adds up to. */
  readonly sum?: { readonly column: number; readonly value: number };
}

export interface Reply {
  readonly answer: Omit<Answer, 'rows' | 'columns' | 'truncated'>;
  /** The reading, in pieces that are tagged with the parts of the Query. */
  readonly sentence?: Words;
  /** Null when nothing ran. */
  readonly result: ResultView | null;
}

const firstRowCount = 100;

export function replyTo(whole: Answer, context: Context, results: HeldResults): Reply {
  const { rows, columns: names, truncated, ...answer } = whole;
  const { query, reading, plan, sql, params } = answer;
  const { dataset, deadlineMs } = context;
  const said = query && describe(query, dataset.catalog);
  const repairs = said && reading?.startsWith(textOf(said)) ? reading.slice(textOf(said).length) : '';
  const sentence = said && [...said, { text: repairs }];
  if (!rows || !names || sql === null) return { answer, sentence, result: null };

  const meanings = meaningsOf(whole, dataset.catalog);
  const columns = describeColumns({ columns: names, rows, truncated }, plan, meanings, dataset.catalog);
  const chart = chooseChart(columns, rows, whole, meanings);
  const rerun = (rowCap: number, signal?: AbortSignal): Promise<Rows> => {
    const checked = plan && bind(plan, dataset.catalog);
    const statement = { sql, params: params ?? [], reads: checked?.ok ? checked.bound.reads : undefined };
    // Many more rows take longer than a question may.
    return dataset.database.query(statement, { rowCap, signal, deadlineMs: deadlineMs * 10 });
  };

  return {
    answer,
    sentence,
    result: {
      id: results.hold({ answer: whole, columns, meanings, chart, rows, rerun }),
      columns,
      rowCount: rows.length,
      truncated,
      firstRows: rows.slice(0, firstRowCount),
      chart,
      drillable: columnsWithRows(query, meanings),
      hasChange: query !== undefined && meanings !== undefined && holdsChange(query, context),
    },
  };
}
