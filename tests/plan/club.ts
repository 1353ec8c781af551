// A small database with NULLs, ties, negative numbers and the awkward days of the calendar.
import { bind } from '../../src/engine/sql/plan/bind.ts';
import { lift } from '../../src/engine/sql/lift.ts';
import { catalogOf, type TestTable } from '../sql/engines.ts';

export const NOW = '2024-03-31T12:30:00';

export const clubTables: TestTable[] = [
  {
    name: 'team',
    columns: [
      ['id', 'integer'],
      ['name', 'text'],
      ['city', 'text'],
    ],
    rows: [
      [1, 'Reds', 'Oslo'],
      [2, 'blues', 'Lima'],
      [3, "O'Greens", null],
      [4, 'Idle', 'Oslo'],
    ],
  },
  {
    name: 'Player',
    columns: [
      ['id', 'integer'],
      ['team_id', 'integer'],
      ['Name', 'text'],
      ['score', 'integer'],
      ['fee', 'real'],
      ['active', 'boolean'],
      ['born', 'date'],
      ['seen', 'timestamp'],
    ],
    rows: [
      [1, 1, 'Ann', 7, 10.5, true, '2000-02-29', '2024-03-01 00:00:00'],
      [2, 1, 'bob', -3, 0.25, false, '1999-12-31', '2024-02-29 23:59:59'],
      [3, 2, 'Cy 50%', 0, null, true, '2024-03-01', '2024-03-31 12:30:00'],
      [4, 2, 'a_b', 7, -2.75, null, null, '2023-01-01 08:15:30'],
      [5, null, null, null, 8, false, '2024-01-31', null],
      [6, 3, ' Dee\\', 12, 10.5, true, '2021-01-03', '2020-12-28 00:00:01'],
      [7, 1, 'Ann', 2, 0, true, '2024-03-31', '2024-04-01 00:00:00'],
    ],
  },
  {
    name: 'goal',
    columns: [
      ['id', 'integer'],
      ['player_id', 'integer'],
      ['minute', 'integer'],
    ],
    rows: [
      [1, 1, 10],
      [2, 1, 80],
      [3, 3, 45],
      [4, 6, null],
      [5, null, 90],
    ],
  },
];

export function key(from: string, to: string, more = {}) {
  const end = (name: string) => ({ table: name.split('.')[0], columns: name.split('.')[1].split('+') });
  return {
    from: end(from),
    to: end(to),
    origin: 'foreign-key',
    cardinality: 'many-to-one',
    ...more,
  } as const;
}

export const club = catalogOf(clubTables, [
  key('Player.team_id', 'team.id'),
  key('goal.player_id', 'Player.id'),
]);

export function mustBind(plan, catalog = club) {
  const result = bind(plan, catalog);
  if (!result.ok) throw new Error(result.errors[0].message);
  return result.bound;
}

export async function mustLift(sql: string, catalog = club, dialect?) {
  const lifted = await lift(sql, catalog, dialect);
  if (!lifted.ok) throw new Error(lifted.errors[0].message);
  return mustBind(lifted.plan, catalog);
}

/** The error that stops `sql`, from the lifter or the binder. */
export async function errorOf(sql: string, dialect?) {
  const lifted = await lift(sql, club, dialect);
  const result = lifted.ok ? bind(lifted.plan, club) : lifted;
  return result.ok ? undefined : result.errors[0];
}
