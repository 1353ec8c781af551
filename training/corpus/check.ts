/** Builds each database of the corpus, runs each label, and names each mistake: check.ts [FILE…] */
import { relative } from 'node:path';
import { createContext } from '../../src/engine/context.ts';
import { execute } from '../../src/engine/examine.ts';
import { lower } from '../../src/engine/query/lower/lower.ts';
import { corpusFiles, NOW, readCorpus, type Line } from './read.ts';

const counts = { databases: 0, questions: 0, mistakes: 0 };
for (const path of process.argv.length > 2 ? process.argv.slice(2) : corpusFiles()) {
  const report = ({ number, text }: Line, message: string): void => {
    counts.mistakes++;
    console.log(`${relative('.', path)}:${number}: ${message}\n  ${text}`);
  };
  for await (const { dataset, questions, mistakes } of readCorpus(path)) {
    for (const { line, message } of mistakes) report(line, message);
    if (!dataset) continue;
    counts.databases++;
    counts.questions += questions.length;
    for (const each of questions) {
      const ran =
        'query' in each &&
        (await execute(lower(each.query, dataset.catalog).plan, createContext(dataset, { now: NOW })));
      if (ran && !ran.ok) report(each.line, ran.errors[0]!.message);
    }
  }
}
console.log(`${counts.questions} questions on ${counts.databases} databases, ${counts.mistakes} mistakes`);
process.exitCode = Number(counts.mistakes > 0);
