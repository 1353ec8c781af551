/** Says why SQLite turned a change down. */
import type { Statement } from '../../engine/ports.ts';
import { messageOf } from '../source.ts';
import { select, type Connection } from '../sqlite/connection.ts';

const causes: readonly (readonly [RegExp, string])[] = [
  [/^NOT NULL constraint failed: (.*)/s, '$1 must have a value.'],
  [/^UNIQUE constraint failed: (.*)/s, 'Another row already has this $1, which must be unique.'],
  [/^CHECK constraint failed: (.*)/s, 'A row would break a CHECK rule: $1.'],
  [/^no such module: (.*)/s, 'This change updates a $1 table, which the SQLite in the browser cannot write.'],
  [/^foreign key mismatch - (.*)/s, 'The schema declares a foreign key that SQLite cannot check: $1.'],
  [/^(.*?)\.?$/s, 'SQLite turned the change down: $1.'],
];

/** SQLite names no table when a foreign key fails, so the change is run again with its checks put off. */
function brokenKeys(connection: Connection, { sql, params }: Statement): string {
  connection.run('BEGIN; PRAGMA defer_foreign_keys = ON');
  select(connection, sql, ...params);
  const tally = (schema: string): string =>
    `SELECT "table" AS child, parent, ${schema === 'main' ? 1 : -1} AS n FROM pragma_foreign_key_check(NULL, '${schema}')`;
  const broken = select(
    connection,
    `SELECT sum(n), child, parent FROM (${tally('main')} UNION ALL ${tally('untouched')}) GROUP BY 2, 3 HAVING sum(n) > 0`,
  );
  return broken
    .map(
      ([count, child, parent]) =>
        `${count} ${count === 1 ? 'row' : 'rows'} of ${child} would point at no row of ${parent}. `,
    )
    .join('');
}

export function whyTurnedDown(error: unknown, connection: Connection, statement: Statement): string {
  const message = messageOf(error);
  if (!message.startsWith('FOREIGN KEY constraint failed')) {
    const [pattern, sentence] = causes.find(([each]) => each.test(message))!;
    return message.replace(pattern, sentence);
  }
  const verdict = 'A foreign key forbids this change.';
  try {
    return brokenKeys(connection, statement) + verdict;
  } catch {
    // Some other key of the schema cannot be checked, which hides only the detail.
    return verdict;
  }
}
