/** Runs the tiles of a board on the open data. The page holds the boards themselves. */
import { withChartOf } from '../engine/answer.ts';
import type { Context } from '../engine/context.ts';
import { examineQuery } from '../engine/examine.ts';
import { isNotRun } from '../engine/not-run.ts';
import { readingOf } from '../engine/query/describe/describe.ts';
import { shownValues } from '../engine/query/outputs.ts';
import type { Pipeline, Query, Stage } from '../engine/query/query.ts';
import { keeping, pipelinesOf } from '../engine/query/tree.ts';
import { orFailure } from '../engine/sql/plan/fault.ts';
import { doubtOfReading, personsAnswer } from '../engine/status.ts';
import { capitalised } from '../engine/text/wording.ts';
import type { Board, Tile, TileOf } from '../report/board.ts';
import { rowTests } from '../report/clock.ts';
import { frameOf, type Frame } from '../report/frame.ts';
import { findOddities, type Oddities } from '../report/oddities.ts';
import { overviewTiles } from '../report/overview.ts';
import { outcomeOf, partialPeriods } from '../report/run.ts';
import { faultIn, ownPeriods, scoped, withoutOwnPeriod, type Scope } from '../report/scope.ts';
import {
  changeAt,
  changeIn,
  comparison,
  plainSummary,
  sideWords,
  type Change,
} from '../report/why/change.ts';
import { columnsFor, whyView, type WhyView } from './analysis.ts';
import { createService as createAnswers } from './answers.ts';
import { projectOf } from './project.ts';
import { numberIn } from './results/bars.ts';
import type { ResultColumn } from './results/columns.ts';
import { everyRow } from './results/export.ts';
import { replyTo, type Reply, type ResultView } from './results/reply.ts';
import type { Sheet } from './results/xlsx.ts';
import type { Session } from './session.ts';

/** A single figure against the period before the board's. */
export interface Delta {
  readonly change: Change;
  readonly from: string;
  readonly before: number;
  readonly after: number;
  readonly difference: ResultColumn;
}

export type TileContent =
  | { readonly kind: 'failed'; readonly reason: string }
  | { readonly kind: 'rows'; readonly result: ResultView; readonly delta?: Delta }
  | { readonly kind: 'why'; readonly why: WhyView }
  | { readonly kind: 'oddities'; readonly oddities: Oddities };

export interface TileRun {
  readonly content: TileContent;
  /** What ran, with the board's period and filters in it. */
  readonly query?: Query;
  readonly reading?: string;
  readonly sql?: string;
  /** What does not apply, and what puts the figures in doubt. */
  readonly warnings: readonly string[];
  readonly notes: readonly { readonly kind: string; readonly message: string }[];
  /** The tile without its own dates, so that it would follow the board's. */
  readonly freed?: { readonly query: Query; readonly title: string };
}

export type DataTile = Exclude<Tile, { kind: 'text' }>;

export interface BoardsService {
  overview(): Promise<Tile[]>;
  /** A held result as a tile. With no `title`, its reading gives one. */
  tileOf(resultId: number, title?: string): TileOf<'answer' | 'sql'>;
  frame(board: Board, fixes: boolean, signal?: AbortSignal): Promise<Frame>;
  run(tile: DataTile, scope: Scope, fixes: boolean, signal?: AbortSignal): Promise<TileRun>;
  /** A sheet with a `resultId` gains every row of that result. */
  workbook(sheets: readonly (Sheet & { readonly resultId?: number })[], signal?: AbortSignal): Promise<Blob>;
}

const longestTitle = 120;
const failed = (reason: string): TileRun => ({
  content: { kind: 'failed', reason },
  warnings: [],
  notes: [],
});

function titleFrom(reading: string): string {
  const title = capitalised(reading.replace(/^The |\.$/g, '').replace(' for each ', ' by '));
  return title.length > longestTitle ? `${title.slice(0, longestTitle - 1)}…` : title;
}

async function deltaOf(query: Query, context: Context): Promise<{ delta?: Delta; partial?: string[] }> {
  const { catalog } = context.dataset;
  const found =
    plainSummary(query)?.by.length === 0 &&
    orFailure(() => changeAt(query, { figure: 1, picks: [] }, context));
  if (!found || 'errors' in found) return {};
  const outcome = await outcomeOf(comparison(found, [], catalog), context);
  const [before, after] = [0, 1].map((at) => numberIn(outcome.rows[0]?.[at]));
  // Zero is more often the time before the data starts than a figure to compare with.
  if (!before || typeof after !== 'number') return {};
  const from = sideWords(found.before, found.table, context);
  const { difference } = columnsFor(found, context);
  return { delta: { change: found, from, before, after, difference }, partial: partialPeriods(outcome) };
}

function freed(own: Query, { dataset: { catalog } }: Context, suffix = ''): TileRun['freed'] {
  const query = withoutOwnPeriod(own, catalog);
  return query && { query, title: titleFrom(readingOf(query, catalog)) + suffix };
}

/** The period is one side of the change, where the filters hold on both. */
async function runWhy(tile: TileOf<'why'>, { period, filters }: Scope, context: Context): Promise<TileRun> {
  const { catalog } = context.dataset;
  const dated = scoped(tile.query, { period, filters: [] }, context);
  const own = await changeIn(tile.query, period && dated.hasPeriod ? [period] : [], context);
  const filtered = scoped(comparison(own, [], catalog), { filters }, context);
  const why = await whyView({ ...own, kept: rowTests(filtered.query as Pipeline) }, context);
  const isDated = pipelinesOf(tile.query).some((side) => ownPeriods(side, catalog).length > 0);
  const summary: Stage = { kind: 'summarise', measures: [own.measure], by: [] };
  const after: Query = {
    kind: 'pipeline',
    table: own.table,
    stages: [...keeping([...own.kept, own.after]), summary],
  };
  return {
    content: { kind: 'why', why },
    query: why.query,
    reading: readingOf(why.query, catalog),
    warnings: [...dated.unfit, ...filtered.unfit],
    notes: [],
    freed: isDated ? freed(after, context, ': where the change came from') : undefined,
  };
}

export function createService(session: Session): BoardsService {
  const answers = createAnswers(session);

  function rowsOf({ answer, result }: Reply): TileRun {
    if (!result)
      return failed(answer.findings.find(isNotRun)?.message ?? answer.reason ?? 'It could not run.');
    const open = answer.findings.filter(({ repaired }) => !repaired);
    return {
      content: { kind: 'rows', result },
      query: answer.query,
      reading: answer.reading ?? undefined,
      sql: answer.displaySql ?? undefined,
      warnings: open.filter(({ doubt }) => doubt).map(({ message }) => message),
      notes: open.filter(({ doubt }) => !doubt),
    };
  }

  async function runAnswer(tile: TileOf<'answer'>, scope: Scope, context: Context): Promise<TileRun> {
    const { query, unfit, notes, hasPeriod } = scoped(tile.query, scope, context);
    const isSingle = hasPeriod && query.kind === 'pipeline' && shownValues(query).length === 1;
    const { delta, partial = [] } = isSingle ? await deltaOf(query, context) : {};
    const examined = await examineQuery(query, context, { repair: context.fixes, explains: false });
    const answer = withChartOf(tile, personsAnswer(examined, context));
    const run = rowsOf(replyTo(answer, context, session.results));
    return {
      ...run,
      content: run.content.kind === 'rows' ? { ...run.content, delta } : run.content,
      warnings: [...unfit, ...run.warnings],
      notes: [
        ...notes.map((message) => ({ kind: 'scope', message })),
        ...partial.map((message) => ({ kind: 'partial-period', message })),
        ...run.notes,
      ],
      freed: freed(tile.query, context),
    };
  }

  return {
    async overview() {
      await projectOf(session).settled();
      return overviewTiles(session.dataset.catalog);
    },

    tileOf(resultId, title) {
      const { answer, rows, columns } = session.results.get(resultId);
      const { query, plan, chart, status, reading, source, followsUp } = answer;
      if (!plan) throw new Error('This SQL could not be checked, so it cannot run again on a board.');
      // What the checks doubt, they will doubt again while it holds.
      const own = doubtOfReading(answer);
      // “As a pivot” makes no title.
      const isAsked = title && source !== 'person' && !followsUp && !chart;
      const tile = {
        id: crypto.randomUUID(),
        title: isAsked ? capitalised(title) : titleFrom(reading ?? ''),
        width:
          rows.length === 1 && columns.length === 1
            ? (3 as const)
            : columns.length > 4
              ? (12 as const)
              : (6 as const),
        chart,
        doubt: (status === 'uncertain' && own) || undefined,
      };
      return query
        ? { ...tile, kind: 'answer', query }
        : { ...tile, kind: 'sql', plan: answer.proposed ?? plan };
    },

    async frame(board, fixes, signal) {
      await projectOf(session).settled();
      return frameOf(board, session.context({ fixes, signal }));
    },

    async run(tile, scope, fixes, signal) {
      const context = session.context({ fixes, signal });
      if (tile.kind === 'sql') {
        const run = rowsOf(await answers.run({ plan: tile.plan, chart: tile.chart }, fixes, signal));
        const what = [scope.period && 'period', scope.filters.length > 0 && 'filters'].filter(Boolean);
        return {
          ...run,
          warnings: [
            ...what.map((each) => `The board’s ${each} cannot be put into this SQL.`),
            ...run.warnings,
          ],
        };
      }
      const own: Query = 'query' in tile ? tile.query : { kind: 'pipeline', table: tile.table, stages: [] };
      const fault = faultIn(own, context.dataset.catalog);
      if (fault) return failed(fault);
      if (tile.kind === 'answer') return runAnswer(tile, scope, context);
      if (tile.kind === 'why') return runWhy(tile, scope, context);
      const { query, unfit } = scoped(own, scope, context);
      const oddities = await findOddities(tile.table, rowTests(query as Pipeline), context);
      return { content: { kind: 'oddities', oddities }, warnings: unfit, notes: [] };
    },

    async workbook(sheets, signal) {
      const filled: Sheet[] = [];
      for (const { resultId, ...sheet } of sheets)
        filled.push(
          resultId ? { ...sheet, rows: await everyRow(session.results.get(resultId), signal) } : sheet,
        );
      return (await import('./results/xlsx.ts')).toWorkbook(filled);
    },
  };
}
