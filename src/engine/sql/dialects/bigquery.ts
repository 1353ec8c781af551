import { type Dialect, standard } from './dialect.ts';

const escapes: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\0': '\\x00' };

function quoted(text: string, mark: string): string {
  const escape = (character: string): string =>
    escapes[character] ?? (character === mark || character === '\\' ? `\\${character}` : character);
  return `${mark}${[...text].map(escape).join('')}${mark}`;
}

export const bigquery: Dialect = {
  ...standard,
  ranksForMedian: true,
  label: 'BigQuery',
  spellings: ['bigquery', 'standard'],
  quoteName: (name) => quoted(name, '`'),
  quoteText: (text) => quoted(text, "'"),
  parameter: (number) => `@p${number}`,
  typeNames: {
    ...standard.typeNames,
    integer: 'INT64',
    real: 'FLOAT64',
    text: 'STRING',
    boolean: 'BOOL',
    timestamp: 'DATETIME',
    blob: 'BYTES',
  },
  zonedTimestamp: 'TIMESTAMP',
  setDistinct: ' DISTINCT',
  noLimit: '9223372036854775807',
  hasFilterClause: false,
  realDivision: true,
  caseBlindLike: 'lower',
  likeBackslash: 'fixed',
  templates: {
    ...standard.templates,
    integerDivision: 'DIV($1, $2)',
    remainder: 'MOD($1, $2)',
    tryCast: 'SAFE_CAST($1 AS $2)',
    booleanToInteger: 'CAST($1 AS INT64)',
    valueAt: { min: 'MIN_BY($1, $2)', max: 'MAX_BY($1, $2)' },
  },
  lacks: ['groups-frame', 'correlated-subquery', 'full-join-condition'],
};
