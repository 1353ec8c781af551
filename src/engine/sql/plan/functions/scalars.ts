/** The rows of the function table for numbers, text and values of any type. */
import { type Arguments, type FunctionEntry, slots } from './entry.ts';

/** SQLite's `max(a, b)` is NULL when any value is; GREATEST skips NULLs, except in BigQuery. */
function extreme(scalar: string, standard: string, english: string, skipsNulls: boolean): FunctionEntry {
  const skipping = (name: string) => (args: Arguments) =>
    `${name}(${slots(args)
      .map((slot) => `COALESCE(${slot}, $*)`)
      .join(', ')})`;
  const strict = (args: Arguments): string =>
    `CASE WHEN ${slots(args)
      .map((slot) => `${slot} IS NOT NULL`)
      .join(' AND ')} THEN ${standard}($*) END`;
  return {
    takes: ['common', 'common'],
    repeats: true,
    returns: 'common',
    english,
    sql: skipsNulls
      ? { sqlite: skipping(scalar), bigquery: skipping(standard) }
      : { standard: strict, sqlite: `${scalar}($*)`, bigquery: `${standard}($*)` },
  };
}

export const valueFunctions: Record<string, FunctionEntry> = {
  coalesce: {
    takes: ['common', 'common'],
    repeats: true,
    returns: 'common',
    english: ['$1 (or $2 if missing)', 'the first of $* that is not missing'],
    aliases: ['ifnull', 'nvl'],
  },
  nullif: { takes: ['common', 'common'], returns: 'common', english: '$1 (unless it is $2)' },
  greatest: extreme('MAX', 'GREATEST', 'the greatest of $*', true),
  least: extreme('MIN', 'LEAST', 'the least of $*', true),
  max_of: extreme('MAX', 'GREATEST', 'the greatest of $*', false),
  min_of: extreme('MIN', 'LEAST', 'the least of $*', false),
  typeof: {
    takes: ['any'],
    returns: 'text',
    english: 'the stored type of $1',
    sql: { postgres: null, bigquery: null },
  },
  random: { takes: [], returns: 'real', english: 'a random number', sql: { bigquery: 'RAND()' } },
};

function real(english: string, sql?: FunctionEntry['sql'], aliases?: string[]): FunctionEntry {
  return { takes: ['number'], returns: 'real', english, sql, aliases };
}

function bitwise(operator: string, english: string): FunctionEntry {
  return {
    takes: ['integer', 'integer'],
    returns: 'integer',
    english,
    sql: { standard: `$1 ${operator} $2` },
  };
}

export const numberFunctions: Record<string, FunctionEntry> = {
  /** In SQLite, this takes away a column's affinity. */
  unary_plus: { takes: ['any'], returns: 'first', english: '$1', sql: { standard: '$1', sqlite: '+$1' } },
  negate: { takes: ['number'], returns: 'number', english: 'minus $1', sql: { standard: '-$1' } },
  abs: { takes: ['number'], returns: 'number', english: 'the absolute value of $1' },
  sign: {
    takes: ['number'],
    returns: 'integer',
    english: 'the sign of $1',
    sql: { postgres: 'CAST(SIGN($1) AS INTEGER)' },
  },
  round: {
    takes: ['number', 'integer'],
    least: 1,
    returns: 'real',
    english: ['$1 rounded', '$1 rounded to $2 decimals'],
    sql: {
      postgres: ['ROUND(CAST($1 AS NUMERIC))', 'ROUND(CAST($1 AS NUMERIC), $2)'],
      redshift: 'ROUND($*)',
    },
  },
  floor: real('$1 rounded down'),
  ceil: real('$1 rounded up', {}, ['ceiling']),
  trunc: real('$1 without its decimals'),
  /** What a cast to an integer means in DuckDB and PostgreSQL. */
  nearest_integer: {
    takes: ['any'],
    returns: 'integer',
    english: '$1 as the nearest whole number',
    sql: { standard: 'CAST($1 AS BIGINT)', sqlite: 'CAST(ROUND($1) AS INTEGER)' },
  },
  /** What SQLite makes of a cast to NUMERIC, DECIMAL or DATE: an integer where it can, or else a real. */
  numeric: real('$1 as a number', { standard: '$1', sqlite: 'CAST($1 AS NUMERIC)' }),
  mod: {
    takes: ['number', 'number'],
    returns: 'real',
    english: 'the remainder of $1 divided by $2',
    sql: {
      postgres: 'MOD(CAST($1 AS NUMERIC), CAST($2 AS NUMERIC))',
      bigquery: 'MOD(CAST($1 AS NUMERIC), CAST($2 AS NUMERIC))',
    },
  },
  /** What `%` means outside SQLite, where it first drops the decimals. */
  remainder: {
    takes: ['common', 'common'],
    returns: 'common',
    english: 'the remainder of $1 divided by $2',
    sql: {
      sqlite: '$1 - $2 * CAST($1 / $2 AS INTEGER)',
      duckdb: '$1 % $2',
      standard: 'MOD(CAST($1 AS NUMERIC), CAST($2 AS NUMERIC))',
    },
  },
  power: { takes: ['number', 'number'], returns: 'real', english: '$1 to the power of $2', aliases: ['pow'] },
  sqrt: real('the square root of $1'),
  exp: real('e to the power of $1'),
  ln: real('the natural logarithm of $1'),
  // A bare LOG is natural in BigQuery, and decimal elsewhere.
  log: {
    takes: ['number', 'number'],
    least: 1,
    returns: 'real',
    english: ['the decimal logarithm of $1', 'the logarithm of $2 to the base $1'],
    aliases: ['log10'],
    sql: { standard: ['LOG10($1)', 'LOG10($2) / LOG10($1)'], redshift: ['LOG($1)', 'LOG($2) / LOG($1)'] },
  },
  log2: real('the binary logarithm of $1', {
    standard: 'LN($1) / LN(2)',
    sqlite: 'LOG2($1)',
    duckdb: 'LOG2($1)',
  }),
  pi: { takes: [], returns: 'real', english: 'pi', sql: { bigquery: 'ACOS(-1)' } },
  sin: real('the sine of $1'),
  cos: real('the cosine of $1'),
  tan: real('the tangent of $1'),
  asin: real('the arcsine of $1'),
  acos: real('the arccosine of $1'),
  atan: real('the arctangent of $1'),
  atan2: { takes: ['number', 'number'], returns: 'real', english: 'the angle of the point ($2, $1)' },
  radians: real('$1 in radians', { bigquery: '$1 * ACOS(-1) / 180' }),
  degrees: real('$1 in degrees', { bigquery: '$1 * 180 / ACOS(-1)' }),
  bitwise_and: bitwise('&', 'the bits in both $1 and $2'),
  bitwise_or: bitwise('|', 'the bits in $1 or $2'),
  shift_left: bitwise('<<', '$1 shifted left by $2 bits'),
  shift_right: bitwise('>>', '$1 shifted right by $2 bits'),
};

function trimming(where: string, sql?: FunctionEntry['sql']): FunctionEntry {
  const english = [`$1 without ${where} spaces`, `$1 without ${where} $2`];
  return { takes: ['text', 'text'], least: 1, returns: 'text', english, sql };
}

/** PostgreSQL does not count a negative start from the end. */
function postgresSubstring([, start, ...rest]: Arguments): string {
  const isFromStart = typeof start === 'number' && start >= 0;
  const from = isFromStart ? '$2' : 'CASE WHEN $2 < 0 THEN LENGTH($1) + $2 + 1 ELSE $2 END';
  return `SUBSTRING($1, CAST(${from} AS INTEGER)${rest.length > 0 ? ', CAST($3 AS INTEGER)' : ''})`;
}

const sqliteOnly = { postgres: null, bigquery: null, duckdb: null };

export const textFunctions: Record<string, FunctionEntry> = {
  lower: { takes: ['text'], returns: 'text', english: '$1 in lower case', aliases: ['lcase'] },
  upper: { takes: ['text'], returns: 'text', english: '$1 in upper case', aliases: ['ucase'] },
  length: { takes: ['text'], returns: 'integer', english: 'the length of $1', aliases: ['char_length'] },
  trim: trimming('outer', { postgres: 'BTRIM($*)' }),
  ltrim: trimming('leading'),
  rtrim: trimming('trailing'),
  substr: {
    takes: ['text', 'integer', 'integer'],
    least: 2,
    returns: 'text',
    english: ['$1 from character $2', '$3 characters of $1 from character $2'],
    aliases: ['substring'],
    sql: { postgres: postgresSubstring },
  },
  left: {
    takes: ['text', 'integer'],
    returns: 'text',
    english: 'the first $2 characters of $1',
    sql: { sqlite: 'SUBSTR($1, 1, CASE WHEN $2 < 0 THEN MAX(LENGTH($1) + $2, 0) ELSE $2 END)' },
  },
  right: {
    takes: ['text', 'integer'],
    returns: 'text',
    english: 'the last $2 characters of $1',
    sql: { sqlite: 'SUBSTR($1, CASE WHEN $2 < 0 THEN 1 - $2 ELSE MAX(LENGTH($1) - $2, 0) + 1 END)' },
  },
  instr: {
    takes: ['text', 'text'],
    returns: 'integer',
    english: 'the position of $2 in $1',
    aliases: ['strpos'],
    sql: { postgres: 'STRPOS($1, $2)' },
  },
  replace: { takes: ['text', 'text', 'text'], returns: 'text', english: '$1 with $2 replaced by $3' },
  concat: {
    takes: ['text'],
    repeats: true,
    returns: 'text',
    english: '$* put together',
    sql: {
      duckdb: 'CONCAT($*)',
      standard: (args) =>
        slots(args)
          .map((slot) => `COALESCE(${slot}, '')`)
          .join(' || '),
    },
  },
  printf: {
    takes: ['text', 'any'],
    least: 1,
    repeats: true,
    returns: 'text',
    english: ['$2 in the format $1', 'the text made by the format and values $*'],
    sql: { postgres: null, bigquery: 'FORMAT($*)' },
  },
  glob: {
    takes: ['text', 'text'],
    returns: 'boolean',
    english: '$2 matches the pattern $1',
    sql: { standard: '$2 GLOB $1', postgres: null, bigquery: null },
  },
  /** Makes comparisons and orders ignore case. */
  nocase: {
    takes: ['text'],
    returns: 'first',
    english: '$1 (ignoring case)',
    sql: {
      standard: '$1 COLLATE NOCASE',
      postgres: null,
      redshift: "COLLATE($1, 'case_insensitive')",
      bigquery: "COLLATE($1, 'und:ci')",
    },
  },
  char: {
    takes: ['integer'],
    repeats: true,
    returns: 'text',
    english: 'the character numbered $*',
    aliases: ['chr'],
    sql: {
      sqlite: 'CHAR($*)',
      standard: (args) =>
        slots(args)
          .map((slot) => `CHR(${slot})`)
          .join(' || '),
    },
  },
  unicode: {
    takes: ['text'],
    returns: 'integer',
    english: 'the number of the first character of $1',
    sql: { postgres: 'ASCII($1)' },
  },
  hex: {
    takes: ['any'],
    returns: 'text',
    english: '$1 in hexadecimal',
    sql: { postgres: null, bigquery: null },
  },
  quote: { takes: ['any'], returns: 'text', english: '$1 in quotes', sql: sqliteOnly },
  json_extract: {
    takes: ['text', 'text'],
    returns: 'other',
    english: 'the part $2 of $1',
    sql: { postgres: null, duckdb: 'JSON_EXTRACT_STRING($1, $2)', bigquery: 'JSON_VALUE($1, $2)' },
  },
  json_array_length: {
    takes: ['text', 'text'],
    least: 1,
    returns: 'integer',
    english: ['the number of items in $1', 'the number of items in the part $2 of $1'],
    sql: { postgres: null, bigquery: null },
  },
};
