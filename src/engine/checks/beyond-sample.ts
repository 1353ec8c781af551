/** A profile of a sample may have missed the one cell that is no number. */
import type { ColumnProfile } from '../catalog/catalog.ts';
import { profileColumn, tally } from '../catalog/profile.ts';
import { column, compare, isNull, literal, or, select, table } from '../sql/plan/build.ts';
import type { Expr } from '../sql/plan/schema.ts';
import type { Stored, Subject } from './subject.ts';

const MOST_CELLS = 1_000;

/** The profile of a column of numbers, with the strays and marks of all its rows. It takes one scan, once. */
export async function wholeProfile({ probes }: Subject, stored: Stored): Promise<ColumnProfile | undefined> {
  const { type, profile } = stored.column;
  if (!profile?.sampled) return profile;
  const value = column(stored.id.table, stored.id.column);
  const number: Expr = { kind: 'cast', operand: value, to: 'real' };
  const hasComma: Expr = { kind: 'like', operand: value, pattern: literal('%,%') };
  // SQLite sorts text after every number, and casts a word to 0.
  const where =
    type === 'text'
      ? or(isNull(number), compare(number, '=', literal(0)), hasComma)
      : compare(value, '>', literal(Number.MAX_VALUE));
  const plan = select([value], { from: table(stored.id.table), where, distinct: true, limit: MOST_CELLS });
  const { rows } = await probes.fact(plan, MOST_CELLS);
  const seen = profile.frequent.map(({ value: each }) => [each]);
  const { strays, marks } = profileColumn('real', tally([...rows, ...seen], 0));
  return { ...profile, strays, marks: marks ?? profile.marks };
}
