/** The rows of the speed table. Each measures AskTab and its baseline in turn, and takes the median of the repeats. */
import { runSql, result } from '../../tests/browser/support/page.ts';
import { cli, cold, planning } from './against-release.ts';
import { ask, checkAnswer, drop, dropToAnswer, inApp, typeAndAsk, type Asked, type Cost } from './app.ts';
import type { Timed } from './baseline/main.ts';
import { boardTiles, cancelBoard, checkBoard, runBoard, storeBoard } from './board.ts';
import { inTab, rest } from './browser.ts';
import {
  csvFile,
  largeSqliteFile,
  manyTablesFile,
  megabytesOf,
  parquetFile,
  repeatedTotals,
} from './generate.ts';
import { count, median, medianCost, scaled, seconds, times, type Line, type Setup } from './line.ts';
import { firstQuestion, laterQuestions } from './sales.ts';

async function firstAnswer(
  setup: Setup,
  engine: 'parquet' | 'csv' | 'sqlite',
  path: string,
  what: string,
  target: number,
): Promise<Line> {
  const [ourRuns, bareRuns]: [(Cost & { asked: Asked })[], (Cost & Timed)[]] = [[], []];
  for (let repeat = 0; repeat < setup.repeats; repeat++) {
    const bare = await inTab(setup.baselines, async (tab) => {
      await tab.page.getByLabel('File').setInputFiles(path);
      await rest(tab);
      const cpuBefore = await tab.cpuMs();
      const timed = await tab.page.evaluate(([name, sql]) => baseline[name](sql), [
        engine,
        firstQuestion.sql,
      ] as const);
      return { ...timed, cpuMs: (await tab.cpuMs()) - cpuBefore, megabytes: await tab.peakMegabytes() };
    });
    const ours = await dropToAnswer(setup.site, path, firstQuestion);
    checkAnswer(firstQuestion, ours.asked, bare.values);
    bareRuns.push(bare);
    ourRuns.push(ours);
  }
  const cold = await dropToAnswer(setup.site, path, firstQuestion, 'cold');
  const [ours, bare] = [medianCost(ourRuns), medianCost(bareRuns)];
  // Our first screen starts DuckDB before the drop, so the baseline is not charged for its start either.
  const startedMs = median(bareRuns.map(({ ms, startMs }) => ms - startMs));
  return {
    work: `Drop → first answer, ${what} (${megabytesOf(path)} MB)`,
    ours: seconds(ours.ms),
    baseline: seconds(startedMs),
    figure: times(ours.ms / startedMs),
    target: `≤ ${target.toFixed(1)}×`,
    met: ours.ms / startedMs <= target,
    detail:
      `on a cold page ${seconds(cold.ms)} (${times(cold.ms / bare.ms)} the baseline with its start); the file was open after ${seconds(median(ourRuns.map(({ ms, asked }) => ms - (asked.to - asked.from))))}; ` +
      `processor ${seconds(ours.cpuMs)} against ${seconds(bare.cpuMs)}; memory ${ours.megabytes} against ${bare.megabytes} MB; ` +
      `the baseline with its engine's start ${seconds(bare.ms)} (${times(ours.ms / bare.ms)})`,
  };
}

async function typed(setup: Setup): Promise<Line> {
  const path = await parquetFile(scaled(10e6, setup));
  const [ourRuns, bareRuns]: [number[], number[]] = [[], []];
  for (let repeat = 0; repeat < setup.repeats; repeat++) {
    const bare = await inTab(setup.baselines, async (tab) => {
      await tab.page.getByLabel('File').setInputFiles(path);
      await rest(tab);
      return tab.page.evaluate((sql) => baseline.openedParquet(sql), firstQuestion.sql);
    });
    const asked = await inApp(setup.site, 'settled', async ({ page }) => {
      await drop(page, path);
      return typeAndAsk(page, firstQuestion, 8);
    });
    checkAnswer(firstQuestion, asked, bare.values);
    bareRuns.push(bare.ms);
    ourRuns.push(asked.to - asked.from);
  }
  const [ourMs, bareMs] = [median(ourRuns), median(bareRuns)];
  return {
    work: 'Enter → first answer on it, after typing 8 keys a second',
    ours: seconds(ourMs),
    baseline: seconds(bareMs),
    figure: times(ourMs / bareMs),
    target: '≤ 1.0×',
    met: ourMs <= bareMs,
    detail: '',
  };
}

/** The bare SQL of each question, in rounds that each start with the first question. */
function bareRounds(
  setup: Setup,
  path: string,
  questions: readonly { readonly sql: string }[],
  rounds: number,
): Promise<Timed[][]> {
  const selects = [firstQuestion, ...questions].map(({ sql }) => sql);
  return inTab(setup.baselines, async ({ page }) => {
    await page.getByLabel('File').setInputFiles(path);
    const timed = await page.evaluate(([sql, count]) => baseline.ownEngine(sql, count), [
      selects,
      rounds,
    ] as const);
    return timed.map((round) => round.slice(1));
  });
}

async function later(setup: Setup): Promise<Line> {
  const path = await parquetFile(scaled(10e6, setup));
  const rounds = setup.repeats + 1;
  const bare = await bareRounds(setup, path, laterQuestions, rounds);
  const ours = await inApp(setup.site, 'settled', async (tab) => {
    await drop(tab.page, path);
    await ask(tab.page, firstQuestion);
    await rest(tab);
    const asked: Asked[][] = [];
    for (let round = 0; round < rounds; round++) {
      asked.push([]);
      for (const [index, question] of laterQuestions.entries()) {
        const answer = await ask(tab.page, question);
        checkAnswer(question, answer, bare[0]![index]!.values);
        asked[round]!.push(answer);
      }
    }
    return asked.map((round) => round.map(({ from, to }) => ({ ms: to - from })));
  });
  const total = (round: readonly { ms: number }[]): number => round.reduce((sum, { ms }) => sum + ms, 0);
  const [ourMs, bareMs] = [median(ours.slice(1).map(total)), median(bare.slice(1).map(total))];
  const each = (round: readonly { ms: number }[]): string => round.map(({ ms }) => Math.round(ms)).join(', ');
  return {
    work: 'Five later questions on it, columns loaded',
    ours: seconds(ourMs),
    baseline: seconds(bareMs),
    figure: times(ourMs / bareMs),
    target: '≤ 1.5×',
    met: ourMs / bareMs <= 1.5,
    detail:
      `with cold columns ${seconds(total(ours[0]!))} against ${seconds(total(bare[0]!))}; ` +
      `each in the last round ${each(ours.at(-1)!)} ms against ${each(bare.at(-1)!)} ms`,
  };
}

async function board(setup: Setup): Promise<Line> {
  const path = await parquetFile(scaled(10e6, setup));
  const rounds = setup.repeats + 1;
  const bare = await bareRounds(setup, path, boardTiles, rounds);
  const { runs, cancelled } = await inApp(setup.site, 'settled', async (tab) => {
    await drop(tab.page, path);
    await ask(tab.page, firstQuestion);
    await rest(tab);
    await storeBoard(tab.page);
    const runs = [];
    for (let round = 0; round < rounds; round++) {
      runs.push(await runBoard(tab.page));
      await checkBoard(tab.page, bare[0]!);
    }
    return { runs, cancelled: await cancelBoard(tab.page) };
  });
  const totals = bare.map((round) => round.reduce((sum, { ms }) => sum + ms, 0));
  const [ourMs, bareMs] = [median(runs.slice(1).map((run) => run.at(-1)!)), median(totals.slice(1))];
  return {
    work: `A board of ${boardTiles.length} tiles on it, columns loaded`,
    ours: seconds(ourMs),
    baseline: seconds(bareMs),
    figure: times(ourMs / bareMs),
    target: '≤ 1.2×',
    met: ourMs / bareMs <= 1.2,
    detail:
      `with cold columns ${seconds(runs[0]!.at(-1)!)} against ${seconds(totals[0]!)} (${times(runs[0]!.at(-1)! / totals[0]!)}); ` +
      `tiles drawn at ${runs.at(-1)!.map(Math.round).join(', ')} ms; the bare queries took ${bare
        .at(-1)!
        .map(({ ms }) => Math.round(ms))
        .join(', ')} ms; ` +
      `cancelled in ${Math.round(cancelled.ms)} ms, with ${cancelled.left} tiles not run`,
  };
}

async function wide(setup: Setup): Promise<Line> {
  const rows = scaled(50e6, setup);
  const path = await parquetFile(rows, 20, true);
  const { ms, megabytes, asked } = await dropToAnswer(setup.site, path, firstQuestion);
  checkAnswer(firstQuestion, asked, repeatedTotals(rows));
  return {
    work: `Parquet of ${count(rows)} rows × 20 (${megabytesOf(path)} MB), a question on 2 columns`,
    ours: seconds(ms),
    baseline: '',
    figure: `${Math.round(megabytes)} MB`,
    target: 'answers, in under 2 GB',
    met: megabytes < 2_000,
    detail: '',
  };
}

async function tenTimes(setup: Setup, what: string, smallPath: string, largePath: string): Promise<Line> {
  const [smallRuns, largeRuns]: [Cost[], Cost[]] = [[], []];
  for (let repeat = 0; repeat < setup.repeats; repeat++) {
    smallRuns.push(await dropToAnswer(setup.site, smallPath, firstQuestion));
    largeRuns.push(await dropToAnswer(setup.site, largePath, firstQuestion));
  }
  const [small, large] = [medianCost(smallRuns), medianCost(largeRuns)];
  const [time, memory] = [large.ms / small.ms, large.megabytes / small.megabytes];
  return {
    work: `Drop → first answer, ${what}`,
    ours: `${seconds(large.ms)}, ${large.megabytes} MB`,
    baseline: `${seconds(small.ms)}, ${small.megabytes} MB`,
    figure: `${times(time)} time, ${times(memory)} memory`,
    target: '≤ 12×',
    met: time <= 12 && memory <= 12,
    detail: `processor ${seconds(large.cpuMs)} against ${seconds(small.cpuMs)}`,
  };
}

interface TraceEvent {
  readonly name: string;
  readonly pid: number;
  readonly tid: number;
  /** In microseconds: by the clock, and on the processor. */
  readonly dur?: number;
  readonly tdur?: number;
  readonly args?: { readonly name?: string };
}

async function mainThread(setup: Setup): Promise<Line> {
  const path = await parquetFile(Math.max(100_000, scaled(1e6, setup)));
  const trace = await inApp(setup.site, 'settled', async ({ page, browser }) => {
    await browser.startTracing(page, { categories: ['toplevel'] });
    await drop(page, path);
    await ask(page, firstQuestion);
    await runSql(page, 'SELECT * FROM sales WHERE id <= 100000');
    await result(page).getByRole('gridcell').first().waitFor();
    await result(page).evaluate(async (grid) => {
      for (let step = 1; step <= 200; step++) {
        grid.scrollTop = (grid.scrollHeight * step) / 200;
        await new Promise(requestAnimationFrame);
      }
    });
    await result(page).locator('[aria-rowindex="100001"]').waitFor();
    return browser.stopTracing();
  });
  const { traceEvents: events } = JSON.parse(trace.toString()) as { traceEvents: TraceEvent[] };
  const threads = events.filter(
    ({ name, args }) => name === 'thread_name' && args?.name === 'CrRendererMain',
  );
  const tasks = events.filter(
    (event) =>
      event.name.endsWith('RunTask') &&
      threads.some(({ pid, tid }) => pid === event.pid && tid === event.tid),
  );
  if (tasks.length === 0) throw new Error('The trace holds no task of the main thread.');
  const longest = (key: 'dur' | 'tdur'): number =>
    Math.round(tasks.reduce((most, task) => Math.max(most, task[key] ?? 0), 0) / 1000);
  return {
    work: 'Longest main-thread task: open, ask, select 100,000 rows and scroll through them',
    ours: `${longest('dur')} ms`,
    baseline: '',
    figure: `${longest('dur')} ms`,
    target: '≤ 100 ms',
    met: longest('dur') <= 100,
    detail: `the longest on the processor took ${longest('tdur')} ms`,
  };
}

export const rows: Readonly<Record<string, (setup: Setup) => Promise<Line>>> = {
  async parquet(setup) {
    const size = scaled(10e6, setup);
    return firstAnswer(setup, 'parquet', await parquetFile(size), `Parquet of ${count(size)} rows × 8`, 1.5);
  },
  typed,
  later,
  board,
  csv: async (setup) => firstAnswer(setup, 'csv', await csvFile(scaled(100e6, setup)), 'CSV', 1.2),
  sqlite: async (setup) =>
    firstAnswer(setup, 'sqlite', await largeSqliteFile(scaled(500e6, setup)), 'SQLite', 1.3),
  wide,
  async rows(setup) {
    const [small, large] = [scaled(1e6, setup), scaled(10e6, setup)];
    return tenTimes(
      setup,
      `${count(small)} → ${count(large)} rows`,
      await parquetFile(small),
      await parquetFile(large),
    );
  },
  tables: async (setup) =>
    tenTimes(setup, '50 → 500 tables', await manyTablesFile(50), await manyTablesFile(500)),
  'main-thread': mainThread,
  cold,
  cli,
  planning,
};
