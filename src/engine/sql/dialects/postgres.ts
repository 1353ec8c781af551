import { type Dialect, standard } from './dialect.ts';

export const postgres: Dialect = {
  ...standard,
  label: 'PostgreSQL',
  spellings: ['postgres', 'standard'],
  plainName: /^[a-z_][a-z\d_]*$/,
  parameter: (number) => `CAST($${number} AS TEXT)`,
  blob: (hex) => `DECODE('${hex}', 'hex')`,
  typeNames: { ...standard.typeNames, text: 'TEXT', blob: 'BYTEA' },
  nulls: ['last', 'first'],
  likeBackslash: 'default',
  timeCodes: {
    ...{ Y: 'YYYY', m: 'MM', d: 'DD', H: 'HH24', I: 'HH12', M: 'MI', S: 'SS', j: 'DDD', p: 'AM', '%': '%' },
    ...{ u: 'ID', V: 'IW', G: 'IYYY', F: 'YYYY-MM-DD', T: 'HH24:MI:SS', R: 'HH24:MI' },
  },
  timeText: (text) => (/^[-:/ .,]*$/.test(text) ? text : `"${text.replace(/["\\]/g, '\\$&')}"`),
  templates: {
    ...standard.templates,
    // The SUM of integers is NUMERIC here, which `/` would not truncate.
    integerDivision: 'DIV($1, $2)',
    // ANY_VALUE needs version 16.
    anyValue: '(ARRAY_AGG($1))[1]',
    valueAt: {
      min: '(ARRAY_AGG($1 ORDER BY $2))[1]',
      max: '(ARRAY_AGG($1 ORDER BY $2 DESC NULLS LAST))[1]',
    },
  },
  lacks: ['full-join-condition'],
};
