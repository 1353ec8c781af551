/**
 * Turns questions into training examples, with the product's own linker and decisions.
 * usage: prepare.ts QUESTIONS DATABASES OUT.jsonl [--held-out]
 * QUESTIONS is Spider's JSON, or the JSON Lines of training/questions/generate.ts.
 */
import { closeSync, openSync, readFileSync, renameSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { openPaths } from '../src/databases/node.ts';
import { openDataset } from '../src/engine/catalog/open.ts';
import { createContext, type Context } from '../src/engine/context.ts';
import { link } from '../src/engine/link/link.ts';
import type { Links } from '../src/engine/link/links.ts';
import { nodesFor } from '../src/engine/planners/network/encoding.ts';
import { Nodes } from '../src/engine/planners/network/nodes.ts';
import type { Sketch } from '../src/engine/planners/network/sketch.ts';
import { createTokenizer } from '../src/models/network.ts';
import { exampleOf } from './examples/example.ts';
import { sketchOfQuery, withoutNamedColumn } from './examples/spider.ts';
import heldOut from './held-out.json';

type Question = { db_id: string; question: string } & ({ query: string } | { sketch: Sketch });

const { values, positionals } = parseArgs({
  options: { 'held-out': { type: 'boolean' } },
  allowPositionals: true,
});
const [questionsPath, databases, outPath] = positionals as [string, string, string];
const tokenize = createTokenizer(readFileSync('public/planner/tokenizer.json'));
const out = openSync(`${outPath}.part`, 'w');
const tally = new Map<string, number>();

function note(outcome: string): void {
  tally.set(outcome, (tally.get(outcome) ?? 0) + 1);
}

function write(nodes: Nodes, sketch: Sketch, label: string, context: Context): void {
  let example = exampleOf(nodes, sketch, tokenize);
  // Narrowing may have cut a column that the sketch needs; the example still teaches the rest.
  if ('illegal' in example && sketch.kind === 'query') {
    example = exampleOf(new Nodes(context.dataset.catalog, nodes.links), sketch, tokenize);
  }
  if ('line' in example) writeSync(out, `${example.line}\n`);
  note('line' in example ? label : `left out: illegal ${example.illegal}`);
}

/** The generator counts characters where a sketch counts words. */
function inWords(sketch: Sketch, { words }: Links): Sketch {
  return JSON.parse(JSON.stringify(sketch), (field, value: unknown) =>
    (field === 'at' || field === 'limit') && typeof value === 'number'
      ? words.findIndex(({ end }) => end > value)
      : value,
  ) as Sketch;
}

async function prepare(item: Question, index: number, context: Context): Promise<void> {
  const links = await link(item.question, context);
  const nodes = nodesFor(context.dataset.catalog, links);
  if ('sketch' in item) return write(nodes, inWords(item.sketch, links), 'generated', context);
  const read = await sketchOfQuery(item.query, links, context);
  if ('problem' in read) return note(`left out: ${read.problem}`);
  write(
    nodes,
    { kind: 'query', block: read.block },
    read.isFaithful ? 'gives the gold rows' : 'gives other rows',
    context,
  );
  const lacking = index % 6 === 0 && withoutNamedColumn(nodes, read.block);
  if (lacking) write(lacking.nodes, lacking.sketch, 'column removed', context);
}

const text = readFileSync(questionsPath, 'utf8');
const all = JSON.parse(
  questionsPath.endsWith('.jsonl') ? `[${text.trim().replaceAll('\n', ',')}]` : text,
) as Question[];
const questions = all.filter(({ db_id }) => heldOut.includes(db_id) === Boolean(values['held-out']));
for (const id of new Set(questions.map(({ db_id }) => db_id))) {
  const dataset = await openDataset(await openPaths([join(databases, id, `${id}.sqlite`)]));
  for (const [index, item] of questions.entries()) {
    if (item.db_id === id)
      await prepare(item, index, createContext(dataset, { now: '2024-06-15T12:00:00', fixes: false }));
  }
  await dataset.database.close();
}
closeSync(out);
renameSync(`${outPath}.part`, outPath);
for (const [outcome, count] of [...tally].sort((a, b) => b[1] - a[1])) console.error(`${count}\t${outcome}`);
