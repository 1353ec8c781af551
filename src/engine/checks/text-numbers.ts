/** Numbers stored as text sort by their first digit, and SQLite takes stray text among numbers for 0 or for the largest. */
import type { ColumnProfile } from '../catalog/catalog.ts';
import { looksLikeNumber, unmarked } from '../catalog/profile.ts';
import { call, literal } from '../sql/plan/build.ts';
import { functionNamed } from '../sql/plan/functions.ts';
import type { Expr, Plan } from '../sql/plan/schema.ts';
import { isNumeric } from '../sql/plan/types.ts';
import type { Path, PlanNode } from '../sql/plan/walk.ts';
import { wholeProfile } from './beyond-sample.ts';
import { nameOf, shown, type Fault } from './check.ts';
import type { Stored, Subject } from './subject.ts';
import { isOrdered, storedColumns, withConverted } from './uses.ts';
import { list } from '../text/wording.ts';

type Dirt = Partial<Pick<ColumnProfile, 'strays' | 'marks'>>;

const SUMS = ['sum', 'total'];
const MEANS = ['avg', 'median', 'stddev', 'stddev_pop', 'variance', 'var_pop'];

function asNumber(value: Expr, { column }: Stored, profile: Dirt): Expr {
  const operand = (profile.marks ?? []).reduce(
    (text, mark) => call('replace', text, literal(mark), literal('')),
    value,
  );
  const number: Expr =
    column.type === 'text' || operand !== value ? { kind: 'cast', operand, to: 'real' } : value;
  const strays = (profile.strays ?? []).map((stray) => literal(stray));
  if (strays.length === 0) return number;
  return {
    kind: 'case',
    branches: [{ when: { kind: 'in', operand: value, values: strays, negated: true }, then: number }],
  };
}

/** A value without the conversion that this repair put round it, for later findings to name. */
export function unconverted(key: Expr): Expr {
  if (key.kind === 'cast') return unconverted(key.operand);
  if (key.kind === 'call' && key.fn === 'replace') return unconverted(key.args[0]!);
  const [only, ...more] = key.kind === 'case' && !key.otherwise ? key.branches : [];
  return only && more.length === 0 ? unconverted(only.then) : key;
}

function isAddedUp(parent: PlanNode, [field]: Path, functions: readonly string[]): boolean {
  return (
    (parent.kind === 'aggregate' || parent.kind === 'window') &&
    field === 'args' &&
    functions.includes(parent.fn)
  );
}

/** Equality works as well on plain digits, and so do sums. Neither does on `$1,200`. */
function matters(profile: Dirt, parent: PlanNode, path: Path): boolean {
  if (isOrdered(parent, path) || (profile.strays && isAddedUp(parent, path, MEANS))) return true;
  if (!profile.marks) return false;
  if (parent.kind === 'binary') return parent.op !== '||';
  if (parent.kind === 'cast') return isNumeric(parent.to);
  if (parent.kind === 'call') return functionNamed(parent.fn)?.takes[Number(path[1])] === 'number';
  if (parent.kind === 'compare')
    return [parent.left, parent.right].some((side) => side.kind === 'literal' && looksLikeNumber(side.value));
  return isAddedUp(parent, path, [...SUMS, ...MEANS]);
}

/** The plan with one column read as a number wherever that matters. */
function withNumbers(subject: Subject, stored: Stored, profile: Dirt): Plan | undefined {
  return withConverted(subject, stored, {
    matters: (parent, path) => matters(profile, parent, path),
    convert: (value) => asNumber(value, stored, profile),
    convertOther(side) {
      const value = side.kind === 'literal' ? unmarked(side.value, profile.marks) : null;
      return looksLikeNumber(value) ? literal(Number(value)) : side;
    },
  });
}

function describe({ id, column }: Stored, { marks, strays = [] }: Dirt): string {
  const { min, max, sampled } = column.profile ?? {};
  if (marks)
    return `${nameOf(id)} holds numbers written with ${list(marks.map(shown))}, which the database takes for text.`;
  const others = strays.length > 0 ? list(strays.slice(0, 3).map(shown)) : undefined;
  if (column.type !== 'text')
    return `${nameOf(id)} holds text among its numbers (${others}), which counts as 0 or as the largest value.`;
  const range = `${sampled ? 'in a sample, ' : ''}from ${shown(min)} to ${shown(max)}${others ? `, and ${others}` : ''}`;
  return `${nameOf(id)} holds numbers as text (${range}), and as text '9' comes after '10'.`;
}

/** A sum of text that is no numbers is 0 in SQLite, and empty in DuckDB. */
function* summedText(subject: Subject): Iterable<Fault> {
  for (const [{ fn, args }] of subject.nodes('aggregate')) {
    const stored = [...SUMS, ...MEANS].includes(fn) && args[0] ? subject.stored(args[0]) : undefined;
    const { textHolds, frequent = [] } = stored?.column.profile ?? {};
    const example = frequent.find(({ value }) => !looksLikeNumber(value) && String(value).trim());
    if (stored?.column.type !== 'text' || textHolds === 'number' || !example) continue;
    const message = `${nameOf(stored.id)} holds text such as ${shown(example.value)}, which cannot be added up.`;
    yield { kind: 'text-number', message, doubt: true };
  }
}

export async function* textNumbers(subject: Subject): AsyncIterable<Fault> {
  yield* summedText(subject);
  const looseTypes = subject.context.dataset.database.dialect === 'sqlite';
  for (const { stored, value } of storedColumns(subject)) {
    const isText = stored.column.profile?.textHolds === 'number';
    if (!isText && !(looseTypes && isNumeric(stored.column.type))) continue;
    // The scan is spared where even the worst cell would not matter.
    if (!withNumbers(subject, stored, { strays: [''], marks: [] })) continue;
    const profile = (await wholeProfile(subject, stored)) ?? {};
    const { strays, marks }: Dirt = profile;
    const plan = (isText || strays || marks) && withNumbers(subject, stored, profile);
    if (!plan) continue;
    yield {
      kind: 'text-number',
      message: describe(stored, profile),
      fix: {
        label: 'Read it as numbers',
        plan,
        reading: `${subject.words(value)} is read as a number${strays ? ', and other text in it is left out' : ''}.`,
      },
    };
  }
}
