/**
 * Turns Spider train and the corpus into training examples, with the product's own linker and decisions. Each source
 * gives one file in OUT, and a file that is there is kept.
 * usage: prepare.ts DATA OUT [--left-out]
 */
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { randomLcg } from 'd3-random';
import { openPaths } from '../src/databases/node.ts';
import { openDataset } from '../src/engine/open.ts';
import { createContext } from '../src/engine/context.ts';
import { link } from '../src/engine/link/link.ts';
import type { Meaning } from '../src/engine/planners/network/decide/query.ts';
import { nodesFor } from '../src/engine/planners/network/encoding.ts';
import { Nodes } from '../src/engine/planners/network/nodes.ts';
import { normalise } from '../src/engine/query/normal.ts';
import type { Query } from '../src/engine/query/query.ts';
import { collect, stagesOf } from '../src/engine/query/tree.ts';
import { createTokenizer } from '../src/models/network.ts';
import { corpusFiles, NOW, readCorpus } from './corpus/read.ts';
import { withCarriedTest } from './examples/carried.ts';
import { exampleLine, walkTo } from './examples/example.ts';
import { queryOfSql } from './examples/from-sql.ts';
import { withoutNamedColumn } from './examples/lacking.ts';
import { saidBound, withDerived, withUsualTable } from './examples/plainer.ts';
import { sightingOf, type Sighting } from './examples/words.ts';
import heldOut from './held-out.json';

const { values, positionals } = parseArgs({
  options: { 'left-out': { type: 'boolean' } },
  allowPositionals: true,
});
const [data, out] = positionals as [string, string];
const tokenize = createTokenizer(readFileSync('public/planner/tokenizer.json'));
const tally = new Map<string, number>();
const sightings: Sighting[] = [];
/** How often a question is also taught without a column that it needs, as a change of subject, and with more to carry. */
const chances = { lacking: 0.1, afterAnother: 0.12, carrying: 0.5 };

function note(outcome: string, question?: string): void {
  tally.set(outcome, (tally.get(outcome) ?? 0) + 1);
  if (question && values['left-out']) console.log(`${outcome}: ${question}`);
}

function* taught(given: Nodes, meaning: Meaning, label: string, source = ''): Iterable<string> {
  let [nodes, walk] = [given, walkTo(given, meaning)];
  // Narrowing may have cut a column that the query needs; the example still teaches the rest.
  if ('illegal' in walk) {
    nodes = new Nodes(given.catalog, given.catalog.tables, given.links, NOW, given.last);
    walk = walkTo(nodes, meaning);
  }
  if ('illegal' in walk)
    return note(`left out: illegal ${walk.illegal}`, `${nodes.links.question} :: ${source}`);
  note(label);
  const sighting = !label.startsWith('varied') && sightingOf(nodes, meaning);
  if (sighting) sightings.push(sighting);
  yield exampleLine(nodes, walk.steps, tokenize);
}

function* lacking(nodes: Nodes, query: Query, random: () => number): Iterable<string> {
  const twin = random() < chances.lacking && withoutNamedColumn(nodes, query);
  if (twin) yield* taught(twin.nodes, twin.meaning, 'varied: column removed');
}

async function* spider(isHeldOut: boolean): AsyncIterable<string> {
  const all = JSON.parse(readFileSync(join(data, 'spider/train.json'), 'utf8')) as {
    db_id: string;
    question: string;
    query: string;
  }[];
  const random = randomLcg(1);
  for (const id of new Set(all.map(({ db_id }) => db_id))) {
    if (heldOut.includes(id) !== isHeldOut) continue;
    const dataset = await openDataset(await openPaths([join(data, 'spider/database', id, `${id}.sqlite`)]));
    for (const { question, query: sql } of all.filter(({ db_id }) => db_id === id)) {
      const context = createContext(dataset, { now: NOW, fixes: false });
      const links = await link(question, context);
      const read = await queryOfSql(sql, links, context);
      if ('problem' in read) {
        note(`left out: ${read.problem}`, sql);
        continue;
      }
      note(
        read.isFaithful ? 'Spider: raised, with the gold rows' : 'Spider: raised, with other rows',
        read.isFaithful ? undefined : sql,
      );
      const nodes = nodesFor(dataset.catalog, links, NOW);
      yield* taught(nodes, read.query, 'Spider: taught', sql);
      yield* lacking(nodes, read.query, random);
    }
    await dataset.database.close();
  }
}

/** Writers name any table of a summary first. It matters only to `has`, and to a count of 0, which a check restores. */
function asTaught(query: Query, { catalog, links }: Nodes): Query {
  const isSummary =
    query.kind === 'pipeline' &&
    stagesOf(query, 'summarise').length > 0 &&
    collect(query, 'has').length === 0;
  const changes = [withDerived, saidBound, ...(isSummary ? [withUsualTable] : [])];
  return normalise(
    changes.reduce((each, change) => change(each, catalog, links), query),
    catalog,
  );
}

async function* corpus(path: string): AsyncIterable<string> {
  const random = randomLcg(1);
  for await (const { dataset, questions } of readCorpus(path)) {
    const queries = questions.flatMap((each) => ('query' in each ? [each.query] : []));
    // Were a change of subject to come after other Queries than a follow-up does, the last Query would give it away.
    const followed = questions.flatMap(({ follows, last }) => (follows && last ? [last] : []));
    const earlier = followed.length > 3 ? followed : queries;
    for (const each of questions) {
      const { catalog } = dataset!;
      const links = await link(each.question, createContext(dataset!, { now: NOW }));
      const alone = nodesFor(catalog, links, NOW);
      const after = (last: Query): Nodes => nodesFor(catalog, links, NOW, asTaught(last, alone));
      if (each.follows && !each.last) continue;
      const nodes = each.follows ? after(each.last!) : alone;
      if ('query' in each) {
        const query = asTaught(each.query, nodes);
        yield* taught(nodes, query, each.follows ? 'follow-up' : 'question', each.line.text.split(' :: ')[1]);
        if (!each.follows) yield* lacking(nodes, query, random);
        const longer =
          nodes.last &&
          random() < chances.carrying &&
          withCarriedTest([nodes.last, query], queries, nodes, random);
        if (longer) yield* taught(after(longer[0]), longer[1], 'varied: condition carried');
      } else {
        const start = each.question.toLowerCase().indexOf(each.missing.toLowerCase());
        const said = [...links.words.keys()].filter(
          (at) => links.words[at]!.end > start && links.words[at]!.start < start + each.missing.length,
        );
        const at = said.find(
          (word) =>
            !links.names.some(({ from, to, match }) => match === 'exact' && from <= word && word < to),
        );
        yield* taught(nodes, { kind: 'missing', at: at ?? said[0]! }, 'missing');
      }
      const other =
        each.last ??
        (random() < chances.afterAnother ? earlier[Math.floor(random() * earlier.length)] : undefined);
      if (!each.follows && other) yield* taught(after(other), { kind: 'new' }, 'change of subject');
    }
  }
}

const sources: [string, () => AsyncIterable<string>][] = [
  ['held-out', () => spider(true)],
  ['spider', () => spider(false)],
  ...corpusFiles().map((path): (typeof sources)[number] => [
    `corpus-${basename(path, '.txt')}`,
    () => corpus(path),
  ]),
];
mkdirSync(join(out, 'words'), { recursive: true });
for (const [name, examples] of sources) {
  const path = join(out, `${name}.jsonl`);
  if (existsSync(path)) continue;
  const lines: string[] = [];
  for await (const line of examples()) lines.push(`${line}\n`);
  writeFileSync(join(out, 'words', `${name}.json`), JSON.stringify(sightings.splice(0)));
  writeFileSync(`${path}.part`, lines.join(''));
  renameSync(`${path}.part`, path);
}
for (const [outcome, count] of [...tally].sort((a, b) => b[1] - a[1])) console.error(`${count}\t${outcome}`);
