/**
 * A GBNF grammar of SELECT over the schema's names and the question's own literals.
 * One text serves llama.cpp and xgrammar: no left recursion, no `.`, and no line that starts with `|`.
 * Lists and numbers are bounded, because a small model repeats itself until its tokens run out.
 */
import type { Catalog } from '../../catalog/catalog.ts';
import type { Links } from '../../link/links.ts';
import { textOf } from '../../link/spans.ts';
import { planFunctions, type PlanFunction } from '../../sql/plan/functions.ts';
import { mentionsIn } from './mentions.ts';
import { DECLINE } from './prompt.ts';
import { sqlName, sqlValue } from './sql-names.ts';

const MOST_SPELLINGS = 6;
const DATE_WORDS = [
  '%Y',
  '%m',
  '%d',
  '%w',
  '%H',
  '%Y-%m',
  '%Y-%m-%d',
  'now',
  'start of year',
  'start of month',
];

export function terminal(text: string): string {
  const escaped = text.replace(/["\\]/g, '\\$&');
  return `"${escaped.replace(/\p{Cc}/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`)}"`;
}

export function oneOf(texts: Iterable<string>): string {
  return [...new Set(texts)].map(terminal).join(' | ');
}

/** Nested options, as xgrammar takes seconds to compile `{0,n}`. */
function upTo(most: number, item: string): string {
  return most === 0 ? '' : `(${item} ${upTo(most - 1, item)})?`;
}

function listOf(most: number, item: string): string {
  return `${item} ${upTo(most - 1, `", " ${item}`)}`;
}

function functionsOf(kind: PlanFunction['kind']): string {
  const names = planFunctions.filter((entry) => entry.kind === kind).map(({ name }) => name);
  return oneOf(names.flatMap((name) => [name.toUpperCase(), name]));
}

export function sqlGrammar(catalog: Catalog, links: Links, { decline }: { decline: boolean }): string {
  return [`root ::= query ";"${decline ? ' | decline' : ''}`, queryRules(catalog, links)].join('\n');
}

/** Defines `query`, `table` and `decline`, for a `root` to use. */
export function queryRules(catalog: Catalog, links: Links): string {
  return `decline ::= ${terminal(`${DECLINE} `)} [^\\n.]+ "."
query ::= ("WITH " name " AS (" body ")" ws)? body
body ::= select ${upTo(2, 'ws ("UNION" | "UNION ALL" | "INTERSECT" | "EXCEPT") ws select')} (ws order)? (ws limit)?
select ::= "SELECT " "DISTINCT "? ("*" | ${listOf(8, 'output')}) ws from (ws "WHERE " condition)? (ws group)?
output ::= value (" AS " name)?
from ::= "FROM " source ${upTo(4, 'ws join')}
join ::= ("JOIN " | "LEFT JOIN ") source " ON " column " = " column (" AND " test)?
source ::= (table | name | subquery) (" AS " alias)?
group ::= "GROUP BY " ${listOf(4, 'value')} (ws "HAVING " condition)?
order ::= "ORDER BY " ${listOf(3, 'ordering')}
ordering ::= value (" DESC" | " ASC")?
limit ::= "LIMIT " count (" OFFSET " [1-9])?
condition ::= clause ${upTo(4, 'ws ("AND " | "OR ") clause')}
clause ::= test | "NOT "? "(" condition ")" | "NOT "? "EXISTS " subquery
test ::= value (comparison (value | text) | " IS " "NOT "? "NULL" | " NOT"? (range | among | " LIKE " pattern))
comparison ::= " = " | " != " | " <> " | " > " | " < " | " >= " | " <= "
range ::= " BETWEEN " literal " AND " literal
among ::= " IN " (subquery | "(" ${listOf(6, 'literal')} ")")
value ::= term ${upTo(3, '(" + " | " - " | " * " | " / " | " || ") term')}
term ::= column | number | aggregate over? | window over | call | case | cast | subquery | "(" value ")"
aggregate ::= "COUNT(*)" | (${functionsOf('aggregate')}) "(" "DISTINCT "? value ")"
window ::= (${functionsOf('window')}) "(" value? ")"
over ::= " OVER (" ("PARTITION BY " ${listOf(2, 'value')} " "?)? order? ")"
call ::= (${functionsOf('call')}) "(" ${listOf(3, 'argument')} ")"
argument ::= value | text | [0-9] | ${oneOf(DATE_WORDS.map(sqlValue))}
case ::= "CASE" branch ${upTo(3, 'branch')} (" ELSE " (value | text))? " END"
branch ::= " WHEN " condition " THEN " (value | text)
cast ::= "CAST(" value " AS " ("REAL" | "INTEGER" | "TEXT") ")"
subquery ::= "(" body ")"
literal ::= number | text
alias ::= "T" [1-5]
name ::= "total" | "result"
ws ::= " " | "\\n"
${nameRules(catalog)}
${literalRules(catalog, links)}
`;
}

function nameRules({ tables }: Catalog): string {
  const qualified = tables.map(
    (table) =>
      `${terminal(`${sqlName(table.name)}.`)} (${oneOf(table.columns.map(({ name }) => sqlName(name)))})`,
  );
  return `table ::= ${oneOf(tables.map(({ name }) => sqlName(name)))}
field ::= name | ${oneOf(tables.flatMap((table) => table.columns.map(({ name }) => sqlName(name))))}
column ::= (alias ".")? field | ${qualified.join(' | ')}`;
}

function literalRules(catalog: Catalog, links: Links): string {
  const mentions = mentionsIn(links);
  const flags = links.values.filter(({ match }) => match === 'flag');
  const stored = [...mentions.flatMap(({ places }) => places), ...flags].flatMap(({ values, also }) => [
    ...values.slice(0, MOST_SPELLINGS),
    ...(also?.values ?? []),
  ]);
  const typed = [...links.texts.map(({ text }) => text), ...mentions.map(({ text }) => text)];
  const numbers = [
    ...links.numbers.map(({ value }) => value),
    ...links.periods.map(({ start }) => Number(start.slice(0, 4))),
    ...stored.filter((value) => typeof value === 'number'),
  ];
  const times = [
    ...links.periods.flatMap((period) => [
      period.start,
      period.end,
      period.start.slice(0, 4),
      period.start.slice(0, 7),
    ]),
    ...links.cycles.map(({ part, value }) => String(value).padStart(part === 'month' ? 2 : 1, '0')),
    ...links.numbers.map((number) => textOf(links.question, links.words, number)),
  ];
  const texts = [...stored.map(String), ...typed, ...times, ...codesOfNamedColumns(catalog, links)];
  const sought = links.cues.some(({ cue }) => cue === 'pattern')
    ? links.words.filter(({ role, text }) => role === 'content' || text.length === 1).map(({ text }) => text)
    : [];
  const parts = [...typed, ...sought, ...times].map((text) => sqlValue(text).slice(1, -1)).filter(Boolean);
  const counts = numbers.filter((value) => Number.isSafeInteger(value) && value > 0);

  return `text ::= ${oneOf(['', ...texts].map(sqlValue))}
pattern ::= ${parts.length > 0 ? `"'" "%"? (${oneOf(parts)}) "%"? "'"` : 'text'}
number ::= ${oneOf([...numbers.map(String), '0', '1', '1.0', '100', '100.0'])}
count ::= ${oneOf([1, ...counts].map(String))}`;
}

/** A question says "married" where the column holds 'M': such codes are allowed when their column is named. */
function codesOfNamedColumns(catalog: Catalog, links: Links): string[] {
  return catalog.tables.flatMap((table) =>
    table.columns
      .filter(({ name }) => links.names.some((link) => link.table === table.name && link.column === name))
      .flatMap(({ profile }) => (profile && profile.distinct <= MOST_SPELLINGS ? profile.frequent : []))
      .flatMap(({ value }) => (typeof value === 'string' && value.length <= 3 ? value : [])),
  );
}
