/** Says a whole query in English, with the queries that it reads as numbered steps. */
import type { Plan, SetOperation } from '../schema.ts';
import { readBest, readBestOfGroups, readOrderAndLimit } from './read-ranking.ts';
import { readFilter, readSelect } from './read-select.ts';
import { readSources } from './read-sources.ts';
import type { Reader } from './reader.ts';

/** Says `plan` as a numbered step, once, and gives the words that refer to it. */
export function readStep(reader: Reader, plan: Plan): string {
  const step = reader.steps.get(plan) ?? {
    words: readQuery(reader, plan, true),
    number: reader.steps.size + 1,
  };
  reader.steps.set(plan, step);
  return `step ${step.number}`;
}

function withSteps(outer: Reader, plan: Plan): Reader {
  let reader = outer;
  for (const { name, query, recursive } of plan.with ?? []) {
    const own = recursive
      ? { ...reader, named: new Map(reader.named).set(name, 'this step so far') }
      : reader;
    reader = { ...reader, named: new Map(reader.named).set(name, readStep(own, query)) };
  }
  return reader;
}

function readSet(reader: Reader, plan: SetOperation, saysNames: boolean): string {
  const [left, right] = [readQuery(reader, plan.left, saysNames), readQuery(reader, plan.right)];
  return {
    union: `(${left}) together with (${right}), without repeats`,
    'union all': `(${left}) together with (${right})`,
    intersect: `what is both in (${left}) and in (${right})`,
    except: `what is in (${left}) but not in (${right})`,
  }[plan.op];
}

/** `saysNames` is for a query whose outputs a later step refers to. */
export function readQuery(outer: Reader, plan: Plan, saysNames = false): string {
  const reader = withSteps(outer, plan);
  if (plan.kind === 'set') return readSet(reader, plan, saysNames) + readOrderAndLimit(reader, plan);
  const ofGroups = !saysNames && readBestOfGroups(reader, plan);
  if (ofGroups) return ofGroups;
  const rows = readSources(reader, plan);
  const best = !saysNames && readBest(rows, plan);
  return best || readSelect(rows, plan, saysNames) + readOrderAndLimit(rows.reader, plan);
}

/** What follows "there are". */
export function readExistence(reader: Reader, plan: Plan): string {
  const isPlain =
    plan.kind === 'select' && plan.from && !plan.with && !plan.groupBy && !plan.having && !plan.offset;
  if (!isPlain) return `rows in (${readQuery(reader, plan)})`;
  const rows = readSources(reader, plan);
  const filter = readFilter(rows, plan).trimStart();
  return filter ? `${rows.noun} (${filter})` : rows.noun;
}
