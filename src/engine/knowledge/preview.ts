/** Checks one item while it is being typed, and says in plain words what it would mean. */
import type { Context } from '../context.ts';
import { readingOf } from '../query/describe/describe.ts';
import type { BoundPlan } from '../sql/plan/bound.ts';
import { readExpr, readPlan } from '../sql/plan/reading.ts';
import { collect } from '../sql/plan/walk.ts';
import { bindJoin, vetExample } from './apply.ts';
import { attempt, type Checked } from './checked.ts';
import { bindFormula } from './formulas.ts';
import type { Example, JoinVerdict, Knowledge, TrustedQuery, WrittenFormula } from './knowledge.ts';
import { itemKey } from './merge.ts';
import { fillQuery, vetQuery } from './parameters.ts';
import { placeholdersOf } from './placeholders.ts';
import { mustBind } from '../sql/plan/bind.ts';

export type Draft =
  | { readonly section: 'joins'; readonly item: JoinVerdict }
  | { readonly section: 'formulas'; readonly item: WrittenFormula }
  | { readonly section: 'examples'; readonly item: Example }
  | { readonly section: 'trusted'; readonly item: TrustedQuery };

export interface Preview {
  readonly reading: string;
  readonly warnings: readonly string[];
}

function warningsOn(bound: BoundPlan): string[] {
  const truncates = collect(bound.plan, 'binary', { nested: true }).some(
    (node) => node.op === '/' && bound.typeOf(node) === 'integer',
  );
  return [
    ...(truncates
      ? ['Whole numbers divide without a fraction here: 7 / 2 is 3. Multiply one side by 1.0 to keep it.']
      : []),
    ...bound.otherJoins.map(({ message }) => message),
  ];
}

async function previewFormula(
  item: WrittenFormula,
  knowledge: Knowledge,
  { dataset }: Context,
): Promise<Preview> {
  const others = knowledge.formulas.filter(
    (other) => itemKey('formulas', other) !== itemKey('formulas', item),
  );
  const { formula, bound } = await bindFormula(item, dataset.catalog, [...others, item]);
  const meaning = readExpr(formula.expr, bound, formula.table);
  const isTotal = collect(formula.expr, 'aggregate').length > 0;
  const reading =
    item.kind === 'filter'
      ? `Keeps the rows where ${meaning}.`
      : `${isTotal ? 'Works out' : 'Adds up, unless a question says otherwise:'} ${meaning}.`;
  return { reading, warnings: warningsOn(bound) };
}

async function planOf(
  draft: Exclude<Draft, { section: 'formulas' | 'joins' }>,
  { dataset: { catalog }, now }: Context,
): Promise<BoundPlan> {
  if (draft.section === 'examples') return mustBind((await vetExample(draft.item, catalog)).plan, catalog);
  const query = await vetQuery(draft.item, catalog);
  const year = Number(now.slice(0, 4));
  const samples = query.parameters.flatMap((parameter) =>
    placeholdersOf(parameter).map((name, at) => {
      const date = `${year + at}-01-01`;
      return [name, { text: `{${name}}`, number: 10, date, period: date }[parameter.type]] as const;
    }),
  );
  return mustBind(await fillQuery(query, new Map(samples), catalog), catalog);
}

function previewJoin(item: JoinVerdict, { dataset }: Context): Preview {
  const { from, to, cardinality } = bindJoin(item, dataset.catalog);
  const reading =
    cardinality === 'many-to-many'
      ? `A row of ${from.table} matches any number of rows of ${to.table}.`
      : `A row of ${from.table} matches at most one row of ${to.table}.`;
  const repeats = 'Neither side is unique, so this join repeats rows.';
  return { reading, warnings: cardinality === 'many-to-many' ? [repeats] : [] };
}

/** Nothing is run. */
export function previewDraft(
  draft: Draft,
  knowledge: Knowledge,
  context: Context,
): Promise<Checked<Preview>> {
  return attempt(async () => {
    if (draft.section === 'formulas') return previewFormula(draft.item, knowledge, context);
    if (draft.section === 'joins') return previewJoin(draft.item, context);
    const bound = await planOf(draft, context);
    const hasSamples =
      draft.section === 'trusted' && draft.item.parameters.some(({ type }) => type !== 'text');
    const query = draft.section === 'examples' && draft.item.query;
    const meaning = query ? readingOf(query, context.dataset.catalog) : readPlan(bound);
    const reading = `${hasSamples ? 'With sample values: ' : ''}${meaning}`;
    return { reading, warnings: warningsOn(bound) };
  });
}
