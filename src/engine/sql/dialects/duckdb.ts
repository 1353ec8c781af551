import { type Dialect, ownCodes, standard } from './dialect.ts';

export const duckdb: Dialect = {
  ...standard,
  label: 'DuckDB',
  spellings: ['duckdb', 'standard'],
  typeNames: { ...standard.typeNames, real: 'DOUBLE' },
  nulls: ['last', 'last'],
  ordersDistinctByOutputs: false,
  labelsGroupsFromRows: 100_000,
  realDivision: true,
  timeCodes: { ...standard.timeCodes, ...ownCodes('aAbByc') },
  templates: {
    ...standard.templates,
    integerDivision: '$1 // $2',
    tryCast: 'TRY_CAST($1 AS $2)',
    valueAt: { min: 'ARG_MIN_NULL($1, $2)', max: 'ARG_MAX_NULL($1, $2)' },
  },
};
