/** The rows whose baseline is the released version. */
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildDatabases, questionsOf, validation } from '../questions/sets.ts';
import { ask, checkAnswer, drop, inApp, type Cost } from './app.ts';
import { runCommand } from './command.ts';
import { cacheFolder, manyTablesFile, repeatedTotals, twoRowFile } from './generate.ts';
import { median, medianCost, seconds, times, type Line, type Setup } from './line.ts';
import { installedRelease, releasedSite } from './release.ts';
import { firstQuestion } from './sales.ts';

/** With no service worker, whose download runs beside the question and is not waited for. */
async function fetchedFor(site: string, path: string): Promise<{ code: number; weights: number }> {
  const files = await inApp(site, 'cold', async ({ page, fetched }) => {
    await drop(page, path);
    checkAnswer(firstQuestion, await ask(page, firstQuestion), repeatedTotals(2_000));
    return [...fetched].filter((file) => existsSync(site + file));
  });
  const megabytes = (areWeights: boolean): number =>
    files
      .filter((file) => file.startsWith('/planner/') === areWeights)
      .reduce((sum, file) => sum + gzipSync(readFileSync(site + file)).length / 1e6, 0);
  return { code: megabytes(false), weights: megabytes(true) };
}

export async function cold(setup: Setup): Promise<Line> {
  const path = await manyTablesFile(50);
  const [ours, released] = [await fetchedFor(setup.site, path), await fetchedFor(releasedSite(), path)];
  const size = (megabytes: number): string => `${megabytes.toFixed(2)} MB`;
  return {
    work: 'Gzipped bytes fetched before a first answer on SQLite, apart from weights',
    ours: size(ours.code),
    baseline: size(released.code),
    figure: times(ours.code / released.code),
    target: '≤ 1.0×',
    met: ours.code <= released.code,
    detail: `weights ${size(ours.weights)} against ${size(released.weights)}`,
  };
}

export async function cli(setup: Setup): Promise<Line> {
  const words = ['ask', '--db', resolve(await twoRowFile()), '--json', 'What is the total amount?'];
  const run = (folder: string): Cost => {
    const { output, ...cost } = runCommand(folder, words);
    const { rows } = JSON.parse(output) as { rows: unknown };
    if (JSON.stringify(rows) !== '[[42]]') throw new Error(`${folder} gave ${JSON.stringify(rows)}, not 42.`);
    return cost;
  };
  // The first round fills the caches.
  const rounds = Array.from({ length: setup.repeats + 1 }, () => [run('.'), run(installedRelease())]).slice(
    1,
  );
  const [ours, released] = [0, 1].map((at) => medianCost(rounds.map((round) => round[at]!))) as [Cost, Cost];
  const [time, memory] = [ours.cpuMs / released.cpuMs, ours.megabytes / released.megabytes];
  return {
    work: 'A question on a CSV of two rows, on the command line: processor time and memory',
    ours: `${seconds(ours.cpuMs)}, ${ours.megabytes} MB`,
    baseline: `${seconds(released.cpuMs)}, ${released.megabytes} MB`,
    figure: `${times(time)} time, ${times(memory)} memory`,
    target: '≤ 0.5×',
    met: time <= 0.5 && memory <= 0.5,
    detail: `by the clock ${seconds(ours.ms)} against ${seconds(released.ms)}`,
  };
}

/** The first question on each database runs alone too, and that time is taken off: it is mostly starting and opening. */
export async function planning({ repeats }: Setup): Promise<Line> {
  const work = resolve(cacheFolder, 'planning');
  const names = validation.open.filter((_, at) => at % 4 === 0);
  await buildDatabases(names, work);
  const sets = {
    all: questionsOf(names).filter(({ before }) => !before),
    first: names.map((name) => questionsOf([name])[0]!),
  };
  const cpuMs = (folder: string, set: keyof typeof sets): number => {
    const [questions, out] = [`${work}/questions.json`, `${work}/answers.jsonl`];
    writeFileSync(questions, JSON.stringify(sets[set]));
    rmSync(out, { force: true });
    return runCommand(folder, ['predict', '--questions', questions, '--databases', work, '--out', out]).cpuMs;
  };
  const folders = ['.', installedRelease()];
  for (const folder of folders) cpuMs(folder, 'first');
  const asked = sets.all.length - sets.first.length;
  const rounds = Array.from({ length: repeats }, () =>
    folders.map((folder) => (cpuMs(folder, 'all') - cpuMs(folder, 'first')) / asked),
  );
  const [ours, released] = [0, 1].map((at) => median(rounds.map((round) => round[at]!))) as [number, number];
  return {
    work: `Processor time for one of ${asked} analysts' questions, from its words to its checked answer`,
    ours: `${Math.round(ours)} ms`,
    baseline: `${Math.round(released)} ms`,
    figure: times(ours / released),
    target: '≤ 1.5×',
    met: ours / released <= 1.5,
    detail: '',
  };
}
