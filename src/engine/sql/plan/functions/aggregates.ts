/** The rows of the function table that read many rows. */
import type { FunctionEntry } from './entry.ts';

function spread(english: string, name: string, isSample: boolean, aliases: string[] = []): FunctionEntry {
  const count = 'COUNT($1)$over';
  const squares = 'MAX(TOTAL(1.0 * $1 * $1)$over - TOTAL($1)$over * AVG($1)$over, 0)';
  const variance = `${squares} / ${isSample ? `(${count} - 1)` : count}`;
  const sqlite = name.startsWith('STDDEV') ? `SQRT(${variance})` : variance;
  return { takes: ['number'], returns: 'real', english, aliases, sql: { standard: `${name}($1)`, sqlite } };
}

export const aggregateFunctions: Record<string, FunctionEntry> = {
  count: {
    takes: ['any'],
    least: 0,
    returns: 'integer',
    english: ['the number of rows', 'the number of $1 values'],
    sql: { standard: ['COUNT(*)', 'COUNT($1)'] },
  },
  sum: { takes: ['number'], returns: 'number', english: 'the total $1' },
  total: {
    takes: ['number'],
    returns: 'real',
    english: 'the total $1',
    sql: {
      sqlite: 'TOTAL($1)',
      standard: 'COALESCE(SUM($1)$over, 0.0)',
    },
  },
  avg: {
    takes: ['number'],
    returns: 'real',
    english: 'the average $1',
    aliases: ['mean'],
    // Redshift truncates the average of integers.
    sql: { redshift: 'AVG($1 * 1.0::FLOAT)' },
  },
  min: { takes: ['any'], returns: 'first', english: 'the lowest $1' },
  max: { takes: ['any'], returns: 'first', english: 'the highest $1' },
  median: {
    takes: ['number'],
    returns: 'real',
    english: 'the median $1',
    sql: {
      // SQLite's is made by sql/median.ts, except as a window.
      sqlite: null,
      postgres: 'PERCENTILE_CONT(0.5) WITHIN GROUP (ORDER BY $1)',
      redshift: 'MEDIAN($1)',
      bigquery: null,
    },
  },
  quantile_cont: {
    takes: ['number', 'number'],
    returns: 'real',
    english: 'the $2 quantile of $1',
    sql: {
      sqlite: null,
      postgres: 'PERCENTILE_CONT($2) WITHIN GROUP (ORDER BY $1)',
      redshift: 'PERCENTILE_CONT($2) WITHIN GROUP (ORDER BY $1)',
      bigquery: null,
    },
  },
  stddev: spread('the standard deviation of $1', 'STDDEV_SAMP', true, ['stddev_samp', 'stdev']),
  stddev_pop: spread('the population standard deviation of $1', 'STDDEV_POP', false),
  variance: spread('the variance of $1', 'VAR_SAMP', true, ['var_samp']),
  var_pop: spread('the population variance of $1', 'VAR_POP', false),
  group_concat: {
    takes: ['text', 'text'],
    least: 1,
    returns: 'text',
    english: ['a list of $1', 'a list of $1 separated by $2'],
    aliases: ['string_agg', 'listagg'],
    sql: {
      sqlite: 'GROUP_CONCAT($*)',
      standard: ["STRING_AGG($1, ',')", 'STRING_AGG($1, $2)'],
      redshift: ["LISTAGG($1, ',')", 'LISTAGG($1, $2)'],
    },
  },
  any_value: {
    takes: ['any'],
    returns: 'first',
    english: 'any one $1',
    sql: { sqlite: 'MIN($1)', postgres: 'MIN($1)', redshift: 'ANY_VALUE($1)' },
  },
};

function neighbour(name: string, which: string): FunctionEntry {
  const unit = which === 'previous' ? 'earlier' : 'later';
  return {
    takes: ['common', 'integer', 'common'],
    least: 1,
    returns: 'common',
    english: [`the ${which} $1`, `the $1 of $2 rows ${unit}`, `the $1 of $2 rows ${unit} (or else $3)`],
    sql: { redshift: (args) => (args.length > 2 ? null : `${name}($*)`) },
  };
}

export const windowFunctions: Record<string, FunctionEntry> = {
  row_number: { takes: [], returns: 'integer', english: 'the position' },
  rank: { takes: [], returns: 'integer', english: 'the rank' },
  dense_rank: { takes: [], returns: 'integer', english: 'the rank without gaps' },
  percent_rank: { takes: [], returns: 'real', english: 'the rank from 0 to 1' },
  cume_dist: { takes: [], returns: 'real', english: 'the share of rows so far' },
  ntile: { takes: ['integer'], returns: 'integer', english: 'the band, out of $1,' },
  lag: neighbour('LAG', 'previous'),
  lead: neighbour('LEAD', 'next'),
  first_value: { takes: ['any'], returns: 'first', english: 'the first $1' },
  last_value: { takes: ['any'], returns: 'first', english: 'the last $1' },
  nth_value: { takes: ['any', 'integer'], returns: 'first', english: 'the $1 at position $2' },
};
