/** GBNF for the model's replies, in the part of it that both xgrammar and llama.cpp accept. */
import type { Catalog } from '../../catalog/catalog.ts';
import { formulasOf } from '../../query/fields.ts';
import { printName } from '../../query/notation/print.ts';
import * as terms from '../../query/query.ts';

export const DECLINE = 'CANNOT ANSWER:';

export function orDecline(grammar: string): string {
  return grammar.replace('root ::=', String.raw`root ::= "${DECLINE} " [^\n.]+ [.\n] |`);
}

export function oneOf(texts: readonly string[]): string {
  return `(${[...new Set(texts)].map((text) => JSON.stringify(text)).join(' | ')})`;
}

/** One statement, so that no time goes on prose. Names stay free: a grammar of them turns a loud error into a silent one. */
export const SQL_GRAMMAR = String.raw`root ::= "\x60\x60\x60sql\n"? query
query ::= ("SELECT" | "WITH") ([^;'"\x60] | quoted)+ (";" | "\x60\x60\x60")?
quoted ::= "'" [^']* "'" | "\"" [^"]* "\"" | "\x60" [^\x60]+ "\x60"`;

/** The common part of Query's notation, over these tables. */
export function notationGrammar(catalog: Catalog): string {
  const members = [
    ...catalog.tables.flatMap((table) => table.columns.map(({ name }) => [table.name, name].map(printName))),
    ...formulasOf(catalog).map(({ table, name }) => [table, name].map(printName)),
  ];
  return String.raw`root ::= table ("; " stage)+
table ::= ${oneOf(catalog.tables.map(({ name }) => printName(name)))}
field ::= table | ${oneOf(members.flatMap(([table, name]) => [name!, `${table}.${name}`]))}
stage ::= "keep " test | "summarise " measures (" by " groups)? | "derive " calculation | "sort " order | top | show
top ::= "top " [0-9]+ " " order (" within " group)?
show ::= "show " "distinct "? value (", " value)*
order ::= value (" up" | " down")
value ::= atom (operator atom)*
operator ::= " " ${oneOf(terms.operators)} " "
atom ::= field | figure | number | "duration(" ${oneOf(terms.durationUnits)} ", " field ", " (field | "now") ")"
figure ::= "#" [1-9]
number ::= "-"? [0-9]+ ("." [0-9]+)?
text ::= "\"" [^"\n]* "\""
constant ::= text | "@" [0-9] [0-9Q.-]+ | value
measures ::= measure (", " measure)*
measure ::= aggregate (operator (aggregate | number))? (" where " test)? | "rate(" aggregate ", " test ")"
aggregate ::= "count(" table? ")" | ${oneOf(terms.aggregates)} "(" value ")"
groups ::= group (", " group)*
group ::= field | "period(" ${oneOf(terms.periodUnits)} ", " field ")" | "cycle(" ${oneOf(terms.cycleParts)} ", " field ")" | "bins(" value (", " number)* ")"
calculation ::= ("share(" | "running(") figure ")" | "change(" figure ", 1 year"? ", " ("amount" | "percent") ")" | "rolling(" ("sum" | "avg") ", " figure ", " [0-9]+ ")" | value
test ::= check ((" and " | " or ") check)*
check ::= "not "? (value comparison | ("empty(" | "yes(") field ")" | "has(" table (", " test)? ")" | "(" test ")")
comparison ::= " " ${oneOf([...terms.comparisons, 'in'])} " " constant | " contains " text | " in (" constant (", " constant)+ ")"`;
}
