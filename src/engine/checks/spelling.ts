/** A text that the data spells with other letter case, accents or padding, or does not hold at all. */
import { isBlank } from './agreement.ts';
import { isNull, literal } from '../sql/plan/build.ts';
import type { Expr, LiteralExpr, Plan } from '../sql/plan/schema.ts';
import { nameOf, shown, type Fault } from './check.ts';
import type { Scope } from './scopes.ts';
import { nearestValues, spellingsOf } from './stored-spellings.ts';
import type { Stored, Subject } from './subject.ts';
import { isEquality, valueTest, type ValueTest } from './value-tests.ts';
import { list } from '../text/wording.ts';

/** In a code as short as a grade or a unit, letter case tells values apart. */
const LONGEST_CODE = 2;

interface Mention {
  readonly scope: Scope;
  readonly condition: Expr;
  readonly test: ValueTest;
  readonly stored: Stored;
  readonly value: LiteralExpr;
  readonly text: string;
}

function* mentionsIn(subject: Subject): Iterable<Mention> {
  for (const [condition, scope] of subject.nodes('compare', 'in')) {
    const test = valueTest(condition);
    const stored = test && isEquality(test) && subject.stored(test.operand);
    if (!test || !stored || stored.column.type !== 'text' || stored.column.profile?.textHolds) continue;
    for (const value of test.values) {
      const text = value.value;
      if (typeof text === 'string' && text.trim()) yield { scope, condition, test, stored, value, text };
    }
  }
}

function plain(text: string): string {
  return text.trim().toLowerCase();
}

function respelt({ scope, condition, test, value }: Mention, spellings: readonly string[]): Plan {
  const { operand, op, negated } = test;
  const values = test.values.flatMap((each) =>
    each === value ? spellings.map((text) => literal(text)) : each,
  );
  const [only] = values;
  if (only && values.length === 1 && condition.kind === 'compare') {
    return scope.swapped(condition, { ...condition, left: operand, right: only });
  }
  const among: Expr = { kind: 'in', operand, values, negated };
  const keepsNull = op === 'is' && negated;
  return scope.swapped(condition, keepsNull ? { kind: 'or', operands: [among, isNull(operand)] } : among);
}

export async function* spelling(subject: Subject): AsyncIterable<Fault> {
  for (const mention of mentionsIn(subject)) {
    const { stored, text, test } = mention;
    const found = await spellingsOf(subject, stored, text);
    const isStored = found.includes(text);
    const isVariant = (other: string): boolean =>
      !isStored ||
      other.trim() === text.trim() ||
      (text.length > LONGEST_CODE && plain(other) === plain(text));
    const missed = found.filter(
      (other) => isVariant(other) && !test.values.some(({ value }) => value === other),
    );
    if (missed.length === 0) continue;
    const others = list(missed.map(shown));
    yield {
      kind: missed.every((other) => other.trim() === text.trim()) ? 'padded' : 'letter-case',
      message: `${nameOf(stored.id)} ${isStored ? 'also ' : ''}stores ${shown(text)} as ${others}.`,
      proven: !isStored,
      fix: {
        label: `Match ${others}`,
        plan: respelt(mention, isStored ? [text, ...missed] : missed),
        reading: `${shown(text)} ${isStored ? 'also ' : ''}matches ${others}, as stored.`,
      },
    };
  }
}

/** A value that no row holds. With a blank result this is the cause; otherwise it passes unseen, as under NOT or OR. */
export async function* unknownValue(subject: Subject): AsyncIterable<Fault> {
  for (const mention of mentionsIn(subject)) {
    const { stored, text, test } = mention;
    // An item of a list need never stand alone in a cell.
    if (stored.column.profile?.list || (await spellingsOf(subject, stored, text)).length > 0) continue;
    const { values, close } = await nearestValues(subject, stored, text);
    const [nearest] = values;
    const offered = close && nearest !== undefined && !test.values.some(({ value }) => value === nearest);
    const hint = nearest === undefined ? '' : ` Nearest stored: ${values.map(shown).join(', ')}.`;
    yield {
      kind: !test.negated && isBlank(await subject.result()) ? 'empty' : 'unknown-value',
      message: `No row has ${shown(text)} in ${nameOf(stored.id)}.${hint}`,
      doubt: offered,
      proven: true,
      fix: offered ? { label: `Use ${shown(nearest)}`, plan: respelt(mention, [nearest]) } : undefined,
    };
  }
}
