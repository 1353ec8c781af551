/** What a dialect may change. `standard` is what the compiler writes when a dialect says nothing. */
import type { DialectName } from '../plan/functions/entry.ts';
import type { ValueType } from '../plan/schema.ts';
import keywords from './keywords.json' with { type: 'json' };

export type Feature =
  'groups-frame' | 'range-offset' | 'ordered-list' | 'correlated-subquery' | 'full-join-condition';

export interface Dialect {
  readonly label: string;
  /** Whose spellings in the function table apply, the first that has one. */
  readonly spellings: readonly (DialectName | 'standard')[];
  /** Whether values must be converted to the types that an operation takes, and outputs be grouped or aggregated. */
  readonly strict: boolean;
  /** The names that need no quotes, keywords aside. */
  readonly plainName: RegExp;
  quoteName(name: string): string;
  quoteText(text: string): string;
  parameter(number: number): string;
  blob(hex: string): string;
  readonly booleans: readonly [string, string];
  readonly typeNames: Readonly<Record<Exclude<ValueType, 'other'>, string>>;
  /** The type of a timestamp with a zone, where it does not compare with one that has none. */
  readonly zonedTimestamp?: string;
  /** Where NULLs go by default, ascending and descending. */
  readonly nulls: readonly ['first' | 'last', 'first' | 'last'];
  /** Whether INTERSECT binds as loosely as UNION, with no parentheses allowed around a side. */
  readonly flatSets: boolean;
  /** What follows UNION, INTERSECT and EXCEPT to remove duplicates. */
  readonly setDistinct: string;
  readonly crossJoin: string;
  /** The LIMIT that keeps all rows, where OFFSET cannot stand alone. */
  readonly noLimit?: string;
  readonly hasFilterClause: boolean;
  /** Whether DISTINCT rows can be ordered only by their outputs. */
  readonly ordersDistinctByOutputs: boolean;
  readonly ranksForMedian: boolean;
  /** The size of table from which a period's label is made once for each group, and not for each row. */
  readonly labelsGroupsFromRows?: number;
  /** Whether `/` gives a real for two integers. */
  readonly realDivision: boolean;
  /** How case-blind LIKE is written; `plain` also means that there is no case-sensitive one. */
  readonly caseBlindLike: 'plain' | 'ilike' | 'lower';
  /** Whether a backslash escapes in LIKE, and whether that is `fixed`. */
  readonly likeBackslash?: 'default' | 'fixed';
  /** What `strftime`'s codes become, and how the text between them is written. */
  readonly timeCodes: Readonly<Record<string, string>>;
  timeText(text: string): string;
  /** Templates, as in the function table. */
  readonly templates: {
    readonly is: string;
    readonly isNot: string;
    readonly integerDivision: string;
    readonly remainder: string;
    /** A cast of `$1` to the type `$2` that gives NULL for text that does not fit. */
    readonly tryCast: string;
    readonly truncate: string;
    readonly booleanToInteger: string;
    /** Any one value of a group, and the one in the row where `$2` is lowest or highest. */
    readonly anyValue: string;
    readonly valueAt?: { readonly min: string; readonly max: string };
  };
  /** Casts that are not written with CAST. */
  readonly casts: Partial<Record<ValueType, string>>;
  readonly lacks: readonly Feature[];
}

const reserved = new Set(keywords);

export function writeName(dialect: Dialect, name: string): string {
  return dialect.plainName.test(name) && !reserved.has(name.toLowerCase()) ? name : dialect.quoteName(name);
}

/** Text in single quotes. Control characters are spelt by `charFunction`, so that the SQL survives being put on one line. */
export function quoteWith(charFunction: string, text: string): string {
  const pieces = text.split(/([\0\n\r])/).flatMap((piece, index) => {
    if (index % 2 === 1) return `${charFunction}(${piece.charCodeAt(0)})`;
    return piece === '' && text !== '' ? [] : `'${piece.replaceAll("'", "''")}'`;
  });
  return pieces.join(' || ');
}

export function ownCodes(codes: string): Record<string, string> {
  return Object.fromEntries([...codes].map((code) => [code, `%${code}`]));
}

export const standard: Dialect = {
  label: 'SQL',
  spellings: ['standard'],
  strict: true,
  plainName: /^[A-Za-z_]\w*$/,
  quoteName: (name) => `"${name.replaceAll('"', '""')}"`,
  quoteText: (text) => quoteWith('CHR', text),
  parameter: (number) => `$${number}`,
  blob: (hex) => `FROM_HEX('${hex}')`,
  booleans: ['FALSE', 'TRUE'],
  typeNames: {
    integer: 'BIGINT',
    real: 'DOUBLE PRECISION',
    text: 'VARCHAR',
    boolean: 'BOOLEAN',
    date: 'DATE',
    timestamp: 'TIMESTAMP',
    time: 'TIME',
    blob: 'BLOB',
  },
  nulls: ['first', 'last'],
  flatSets: false,
  setDistinct: '',
  crossJoin: 'CROSS JOIN',
  hasFilterClause: true,
  ordersDistinctByOutputs: true,
  ranksForMedian: false,
  realDivision: false,
  caseBlindLike: 'ilike',
  timeCodes: { ...ownCodes('YmdHIMSjwWUuVGp%'), F: '%Y-%m-%d', T: '%H:%M:%S', R: '%H:%M' },
  timeText: (text) => text,
  templates: {
    is: '$1 IS NOT DISTINCT FROM $2',
    isNot: '$1 IS DISTINCT FROM $2',
    integerDivision: '$1 / $2',
    remainder: '$1 % $2',
    tryCast: 'CAST($1 AS $2)',
    truncate: 'TRUNC($1)',
    booleanToInteger: 'CAST($1 AS INTEGER)',
    anyValue: 'ANY_VALUE($1)',
  },
  casts: {},
  lacks: [],
};
