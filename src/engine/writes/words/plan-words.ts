/** Turns a request in plain words into a change plan, if exactly one way of reading it is grounded in the data. */
import type { Table } from '../../catalog/catalog.ts';
import { fail, PlanFault } from '../../sql/plan/fault.ts';
import { collect } from '../../query/tree.ts';
import { same } from '../../sql/plan/walk.ts';
import { bindChange } from '../bind.ts';
import { pickedBy } from '../picked.ts';
import type { Assignment, ChangePlan, ChangeContext } from '../plan.ts';
import { readChange } from '../reading.ts';
import { insertOf } from './insert.ts';
import { columnsCalled } from './names.ts';
import { sentencesOf, type Sentence } from './sentence.ts';
import { targetsOf, type Target } from './target.ts';
import { linksBetween } from './unlink.ts';
import { assignmentsOf } from './update.ts';

export interface Planned extends Partial<Pick<Target, 'rows' | 'mostRows' | 'notes'>> {
  readonly plan: ChangePlan;
}

/** A reading that got further explains its failure better. */
interface Miss {
  readonly fault: PlanFault;
  readonly progress: number;
}

const mostSentences = 40;

async function attempt<Result>(
  work: () => Result | Promise<Result>,
  misses: Miss[],
  progress: number,
): Promise<Result | undefined> {
  try {
    return await work();
  } catch (fault) {
    if (!(fault instanceof PlanFault)) throw fault;
    misses.push({ fault, progress: progress + (fault.detail.kind === 'table' ? 0 : 0.5) });
    return undefined;
  }
}

async function readingsOf(sentence: Sentence, context: ChangeContext, misses: Miss[]): Promise<Planned[]> {
  if (sentence.kind === 'insert') return [{ plan: await insertOf(sentence.row, context) }];
  const links = sentence.kind === 'delete' && (await linksBetween(sentence.target, context));
  if (links) {
    const { table, ...rest } = links;
    return [
      {
        ...rest,
        plan: { kind: 'delete', table: table.name, where: await pickedBy(rest.rows, table, context) },
      },
    ];
  }
  const settings = sentence.kind === 'update' ? sentence.settings : [];
  const [{ column } = { column: 'name' as const }] = settings;
  const fits = async (table: Table): Promise<boolean> =>
    typeof column === 'string' || (await columnsCalled(column.words, table, context)).length > 0;

  const readings: Planned[] = [];
  for (const ground of await targetsOf(sentence.target, context, fits)) {
    const target = await attempt(ground, misses, 1);
    if (!target) continue;
    const { table, ...rest } = target;
    const set = await attempt(
      async () => {
        const all: Assignment[] = [];
        for (const setting of settings) all.push(...(await assignmentsOf(setting, table, context)));
        return all;
      },
      misses,
      (await fits(table)) ? 2 : 0,
    );
    if (!set) continue;
    const picked = { table: table.name, where: await pickedBy(rest.rows, table, context) };
    readings.push({
      ...rest,
      plan: set.length > 0 ? { kind: 'update', ...picked, set } : { kind: 'delete', ...picked },
    });
  }
  return readings;
}

function testsOwnColumns({ plan, rows }: Planned): boolean {
  return !rows || collect(rows, 'column').every(({ table }) => table === plan.table);
}

/** Throws a `PlanFault` that says what was not grounded. */
export async function planWords(request: string, context: ChangeContext): Promise<Planned> {
  const sentences = sentencesOf(request);
  if (!sentences)
    fail('shape', 'Start with what to do: add, set, rename, increase, decrease, clear, mark or delete.');
  if (sentences.length > mostSentences)
    fail('shape', 'This can be read in too many ways. Put its values in quotes.');

  const misses: Miss[] = [];
  const found: Planned[] = [];
  for (const sentence of sentences) {
    context.signal?.throwIfAborted();
    const readings = (await attempt(() => readingsOf(sentence, context, misses), misses, 0)) ?? [];
    found.push(...readings.filter(({ plan }) => !found.some((known) => same(known.plan, plan))));
  }
  const [first, second] = found.some(testsOwnColumns) ? found.filter(testsOwnColumns) : found;
  if (first && second) {
    const { catalog } = context.dataset;
    const [one, other] = [first, second].map(({ plan, rows }) =>
      readChange(bindChange(plan, catalog), catalog, rows),
    );
    fail(
      'shape',
      `This can be read in two ways. One: ${one} The other: ${other} Name the table, and put values in quotes.`,
    );
  }
  const [miss] = misses.sort((a, b) => b.progress - a.progress);
  if (!first && miss) throw miss.fault;
  return first ?? fail('shape', 'Say which column, of which rows, gets which value: "set the … of … to …".');
}
