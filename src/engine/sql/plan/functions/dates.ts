/** The rows of the function table for dates and times. */
import type { TimeUnit } from '../schema.ts';
import type { Arguments, FunctionEntry } from './entry.ts';
import { monthsIn } from '../../../text/calendar.ts';

/** The binder has checked that the first argument names a unit. */
function unitOf([unit]: Arguments): TimeUnit {
  return unit as TimeUnit;
}

function sqlitePart(code: string, slot = '$1'): string {
  return `CAST(STRFTIME('%${code}', ${slot}) AS INTEGER)`;
}

function part(
  field: string,
  code: string,
  english: string,
  sql?: FunctionEntry['sql'],
  aliases?: string[],
): FunctionEntry {
  const standard = `EXTRACT(${field} FROM $1)`;
  return {
    takes: ['moment'],
    takesDates: !['HOUR', 'MINUTE', 'SECOND'].includes(field),
    returns: 'integer',
    english: `the ${english} of $1`,
    aliases,
    sql: { standard, sqlite: sqlitePart(code), postgres: `CAST(${standard} AS INTEGER)`, ...sql },
  };
}

/** SQLite's date functions. For other dialects the compiler works the modifiers into the moment. */
function modified(
  name: string,
  returns: FunctionEntry['returns'],
  english: string,
  sql: FunctionEntry['sql'],
): FunctionEntry {
  return {
    takes: ['moment', 'modifier'],
    least: 1,
    repeats: true,
    returns,
    english,
    sql: { ...sql, sqlite: `${name}($*)` },
  };
}

function sqliteStart(unit: TimeUnit, slot: string): string {
  const starts: Record<TimeUnit, string> = {
    year: `DATETIME(${slot}, 'start of year')`,
    quarter: `DATETIME(${slot}, 'start of month', -((${sqlitePart('m', slot)} - 1) % 3) || ' months')`,
    month: `DATETIME(${slot}, 'start of month')`,
    week: `DATETIME(${slot}, 'start of day', '-6 days', 'weekday 1')`,
    day: `DATETIME(${slot}, 'start of day')`,
    hour: `STRFTIME('%Y-%m-%d %H:00:00', ${slot})`,
    minute: `STRFTIME('%Y-%m-%d %H:%M:00', ${slot})`,
    second: `DATETIME(${slot})`,
  };
  return starts[unit];
}

const seconds: Partial<Record<TimeUnit, number>> = {
  week: 604800,
  day: 86400,
  hour: 3600,
  minute: 60,
  second: 1,
};

/** SQLite lets 31 January plus a month run into March; the other engines stop at the month's last day. */
function sqliteAdd(args: Arguments): string {
  const unit = unitOf(args);
  if (!monthsIn[unit]) return `DATETIME($3, ($2 * ${seconds[unit]}) || ' seconds')`;
  const count = `$2 * ${monthsIn[unit]}`;
  const lastDay = `DATE($3, 'start of month', (${count} + 1) || ' months', '-1 day') || ' ' || TIME($3)`;
  return `MIN(DATETIME($3, (${count}) || ' months'), ${lastDay})`;
}

function intervalAdd(args: Arguments): string {
  const [unit, count] = [unitOf(args), args[1]];
  const [step, name] = unit === 'quarter' ? [3, 'month'] : [1, unit];
  if (typeof count !== 'number') return `$3 + $2 * INTERVAL '${step} ${name}'`;
  return `$3 ${count < 0 ? '-' : '+'} INTERVAL '${Math.abs(count) * step} ${name}'`;
}

/** Counts the starts of periods that lie between two moments, as DuckDB does. */
function difference(
  start: (unit: TimeUnit, slot: string) => string,
  field: (name: 'year' | 'month' | 'epoch', sql: string) => string,
) {
  return (args: Arguments): string => {
    const unit = unitOf(args);
    const [from, to] = [start(unit, '$2'), start(unit, '$3')];
    const change = (name: 'year' | 'month' | 'epoch'): string =>
      `(${field(name, to)} - ${field(name, from)})`;
    return monthsIn[unit]
      ? `(${change('year')} * 12 + ${change('month')}) / ${monthsIn[unit]}`
      : `${change('epoch')} / ${seconds[unit]}`;
  };
}

function bigqueryUnit(args: Arguments): string {
  return unitOf(args) === 'week' ? 'ISOWEEK' : unitOf(args).toUpperCase();
}

export const dateFunctions: Record<string, FunctionEntry> = {
  year: part('YEAR', 'Y', 'year'),
  quarter: part('QUARTER', 'm', 'quarter', { sqlite: `(${sqlitePart('m')} + 2) / 3` }),
  month: part('MONTH', 'm', 'month'),
  week: part('WEEK', 'W', 'week number', {
    sqlite: `(${sqlitePart('j', "$1, '-3 days', 'weekday 4'")} + 6) / 7`,
    bigquery: 'EXTRACT(ISOWEEK FROM $1)',
  }),
  day: part('DAY', 'd', 'day of the month', {}, ['dayofmonth']),
  dayofyear: part('DOY', 'j', 'day of the year', { bigquery: 'EXTRACT(DAYOFYEAR FROM $1)' }, ['doy']),
  weekday: {
    ...part('DOW', 'w', 'weekday', { bigquery: 'EXTRACT(DAYOFWEEK FROM $1) - 1' }, ['dayofweek', 'dow']),
    english: 'the weekday of $1 (0 is Sunday)',
  },
  hour: part('HOUR', 'H', 'hour'),
  minute: part('MINUTE', 'M', 'minute'),
  second: part('SECOND', 'S', 'second', { postgres: 'CAST(FLOOR(EXTRACT(SECOND FROM $1)) AS INTEGER)' }),
  date: modified('DATE', 'date', 'the date of $1', { standard: 'CAST($1 AS DATE)' }),
  time: modified('TIME', 'time', 'the time of day of $1', { standard: 'CAST($1 AS TIME)' }),
  datetime: modified('DATETIME', 'timestamp', '$1', { standard: '$1' }),
  julianday: modified('JULIANDAY', 'real', '$1 in days', {
    standard: 'EXTRACT(EPOCH FROM $1) / 86400.0 + 2440587.5',
    bigquery: 'UNIX_MILLIS(TIMESTAMP($1)) / 86400000 + 2440587.5',
  }),
  unixepoch: modified('UNIXEPOCH', 'integer', '$1 in seconds', {
    standard: 'CAST(FLOOR(EXTRACT(EPOCH FROM $1)) AS BIGINT)',
    bigquery: 'UNIX_SECONDS(TIMESTAMP($1))',
  }),
  strftime: {
    takes: ['format', 'moment', 'modifier'],
    least: 2,
    repeats: true,
    returns: 'text',
    english: '$2 in the format $1',
    sql: { duckdb: 'STRFTIME($2, $1)', postgres: 'TO_CHAR($2, $1)', bigquery: 'FORMAT_DATETIME($1, $2)' },
  },
  date_trunc: {
    takes: ['unit', 'moment'],
    returns: 'timestamp',
    english: 'the start of the $1 of $2',
    aliases: ['datetrunc'],
    sql: {
      sqlite: (args) => sqliteStart(unitOf(args), '$2'),
      // DuckDB 1.4's optimiser takes DATE_TRUNC never to be NULL, and then counts and keeps the wrong rows.
      duckdb: 'CASE WHEN $2 IS NOT NULL THEN DATE_TRUNC($1, $2) END',
      bigquery: (args) => `DATETIME_TRUNC($2, ${bigqueryUnit(args)})`,
    },
  },
  date_add: {
    takes: ['unit', 'number', 'moment'],
    returns: 'timestamp',
    english: '$3 moved by $2 $1s',
    aliases: ['dateadd'],
    sql: {
      standard: intervalAdd,
      sqlite: sqliteAdd,
      redshift: (args) => `DATEADD(${unitOf(args)}, $2, $3)`,
      bigquery: (args) => `DATETIME_ADD($3, INTERVAL $2 ${unitOf(args).toUpperCase()})`,
    },
  },
  date_diff: {
    takes: ['unit', 'moment', 'moment'],
    returns: 'integer',
    english: 'the $1s from $2 to $3',
    aliases: ['datediff'],
    sql: {
      duckdb: (args) =>
        unitOf(args) === 'week' ? 'DATE_DIFF($1, DATE_TRUNC($1, $2), DATE_TRUNC($1, $3))' : 'DATE_DIFF($*)',
      sqlite: difference(sqliteStart, (name, sql) =>
        sqlitePart({ year: 'Y', month: 'm', epoch: 's' }[name], sql),
      ),
      postgres: difference(
        (_, slot) => `DATE_TRUNC($1, ${slot})`,
        (name, sql) => `CAST(EXTRACT(${name.toUpperCase()} FROM ${sql}) AS BIGINT)`,
      ),
      redshift: (args) => `DATEDIFF(${unitOf(args)}, $2, $3)`,
      bigquery: (args) => `DATETIME_DIFF($3, $2, ${bigqueryUnit(args)})`,
    },
  },
};
