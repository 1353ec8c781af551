import { type Dialect, quoteWith, standard } from './dialect.ts';

/** Keeps to what version 3.40 runs. */
export const sqlite: Dialect = {
  ...standard,
  label: 'SQLite',
  spellings: ['sqlite', 'standard'],
  strict: false,
  quoteText: (text) => quoteWith('CHAR', text),
  parameter: (number) => `?${number}`,
  blob: (hex) => `X'${hex}'`,
  booleans: ['0', '1'],
  typeNames: { ...standard.typeNames, integer: 'INTEGER', real: 'REAL', text: 'TEXT' },
  flatSets: true,
  // CROSS JOIN would fix the order in which SQLite reads the tables.
  crossJoin: 'JOIN',
  noLimit: '-1',
  ordersDistinctByOutputs: false,
  ranksForMedian: true,
  caseBlindLike: 'plain',
  templates: { ...standard.templates, is: '$1 IS $2', isNot: '$1 IS NOT $2' },
  casts: { date: 'DATE($1)', timestamp: 'DATETIME($1)', time: 'TIME($1)', boolean: 'NOT NOT $1' },
  lacks: ['ordered-list'],
};
