import { type Dialect, quoteWith, standard } from './dialect.ts';
import { postgres } from './postgres.ts';

export const redshift: Dialect = {
  ...postgres,
  label: 'Redshift',
  spellings: ['redshift', 'postgres', 'standard'],
  quoteText: (text) => quoteWith('CHR', text.replaceAll('\\', '\\\\')),
  parameter: standard.parameter,
  blob: standard.blob,
  typeNames: { ...standard.typeNames, text: 'VARCHAR(MAX)', blob: 'VARBYTE' },
  hasFilterClause: false,
  templates: {
    ...standard.templates,
    is: 'COALESCE($1 = $2, $1 IS NULL AND $2 IS NULL)',
    isNot: 'NOT COALESCE($1 = $2, $1 IS NULL AND $2 IS NULL)',
  },
  lacks: ['groups-frame', 'range-offset', 'ordered-list', 'correlated-subquery', 'full-join-condition'],
};
