/** One short question for the person, where a word is not known or two readings are close. */
import type { Clarification } from '../../answer.ts';
import { isQuantity } from '../../catalog/roles.ts';
import type { Span } from '../../link/links.ts';
import { overlaps, quote, textOf } from '../../link/spans.ts';
import { differences } from '../../query/describe/differences.ts';
import { nameOf, storedColumn, tableAt } from '../../query/fields.ts';
import { lower } from '../../query/lower/lower.ts';
import { unique } from '../../query/normal.ts';
import type { Field, Query } from '../../query/query.ts';
import { columnOf, isField, literal, partsOf, rewrite, type Part } from '../../query/tree.ts';
import { withField } from '../../query/usual-table.ts';
import { orFailure } from '../../sql/plan/fault.ts';
import { same } from '../../sql/plan/walk.ts';
import { list, nounFor, spoken } from '../../text/wording.ts';
import type { Nodes } from './nodes.ts';
import type { Pool } from './weigh.ts';

const most = { options: 4, labelLength: 40 };
/** A reading with less of the weight than this is no close rival. */
const closeShare = 0.1;

export function askBack([best, ...others]: readonly Pool[], nodes: Nodes): Clarification | undefined {
  if (!best) return undefined;
  const rivals = others.filter(
    ({ share, interpretation }) =>
      share >= closeShare && interpretation.doubts.length <= best.interpretation.doubts.length,
  );
  return (
    placeOfValue(best, nodes) ??
    meaningOfWord(best, nodes) ??
    (rivals.length > 0 ? betweenReadings([best, ...rivals], nodes) : undefined)
  );
}

/** With its table, where that tells it from the others. */
function labelOf(field: Field, among: readonly Field[]): string {
  const { table, column } = nameOf(field);
  const { one } = nounFor(table);
  if (column === undefined) return one;
  const isOwnerPlain = spoken(column).includes(one) || among.every((other) => other.table === table);
  return isOwnerPlain ? spoken(column) : `${one}’s ${spoken(column)}`;
}

function teaching(
  fields: readonly Field[],
  queries: readonly Query[],
  span: Span | undefined,
  { links }: Nodes,
): Clarification['options'] {
  const words = span && textOf(links.question, links.words, span).toLowerCase();
  return fields.map((field, at) => ({
    label: labelOf(field, fields),
    query: queries[at]!,
    ...(words && { teaches: { words, field } }),
  }));
}

/** A value that two columns hold. */
function placeOfValue(
  { interpretation: { coverage, query } }: Pool,
  nodes: Nodes,
): Clarification | undefined {
  const [rival] = coverage.rivals;
  const taken = rival && coverage.values.stored.find(({ from }) => from === rival.from);
  if (!taken) return undefined;
  const fields = [taken, rival].map(({ table, column }) => columnOf(table, column));
  const isSought = (part: Part): boolean =>
    part.kind === 'literal' && taken.values.some((value) => value === part.value);
  const moved = rewrite(query, (part) =>
    part.kind === 'compare' && same(part.left, fields[0]) && isSought(part.right)
      ? { ...part, left: fields[1]!, right: literal(rival.values[0]!) }
      : part,
  );
  if (same(moved, query) || 'errors' in orFailure(() => lower(moved, nodes.catalog))) return undefined;
  const options = teaching(fields, [query, moved], undefined, nodes);
  return {
    question: `Is ${quote(nodes.links, rival)} the ${options[0]!.label}, or the ${options[1]!.label}?`,
    options,
  };
}

/** A word that was taken for a column: the options are those that the network weighed in its place. */
export function meaningOfWord({ interpretation }: Pool, nodes: Nodes): Clarification | undefined {
  const { coverage, found, query } = interpretation;
  const [span] = coverage.standIns;
  const [field, another] = coverage.names.unmentioned.filter(({ kind }) => kind !== 'rows');
  const taken = field && found.path.find(({ choice }) => choice === nodes.placeOf(nameOf(field)));
  if (!span || !taken || another) return undefined;
  // A proper name is a value that the data lacks, and no word for a column.
  const isProperName = nodes.links.texts.some(
    (text) => overlaps(text, span) && /^\p{Lu}\p{Ll}/u.test(text.text),
  );
  if (isProperName) return undefined;
  const isFigure = (some: Field): boolean =>
    some.kind !== 'column' ||
    isQuantity(tableAt(nodes.catalog, some), storedColumn(nodes.catalog, some), nodes.catalog);
  const weighed = taken.decision.options
    .map((option, at) => ({
      node: nodes.at(option, 'column') ?? nodes.at(option, 'formula'),
      chance: taken.probabilities[at]!,
    }))
    .sort((a, b) => b.chance - a.chance)
    .flatMap(({ node }) => node?.field ?? [])
    .filter((other) => !isFigure(field) || isFigure(other));
  const options = unique([field, ...weighed.slice(0, most.options)])
    .map((other) => ({
      other,
      query: other === field ? query : withField(query, field, other, nodes.catalog),
    }))
    .filter((option) => !('errors' in orFailure(() => lower(option.query, nodes.catalog))))
    .slice(0, most.options);
  if (options.length < 2) return undefined;
  return {
    question: `What does ${quote(nodes.links, span)} mean here?`,
    options: teaching(
      options.map(({ other }) => other),
      options.map((option) => option.query),
      span,
      nodes,
    ),
  };
}

function betweenReadings(pools: readonly Pool[], nodes: Nodes): Clarification {
  const queries = pools.map(({ interpretation }) => interpretation.query);
  const fields = queries.map((query) => unique(partsOf(query).filter(isField)));
  const own = fields.map((some) =>
    some.filter((field) => !fields.every((others) => others.some((other) => same(other, field)))),
  );
  const rivals = own.flat();
  const isOneField =
    own.every(({ length }) => length === 1) && unique(rivals.map(nameOf)).length === pools.length;
  // The words that name each of the rivals will name the chosen one from now on.
  const { names } = nodes.links;
  const shared = names.find((name) =>
    rivals.every((field) =>
      names.some(
        (other) =>
          other.from === name.from &&
          other.to === name.to &&
          other.table === field.table &&
          other.column === nameOf(field).column,
      ),
    ),
  );
  const options = isOneField
    ? teaching(rivals, queries, shared, nodes)
    : differences(queries, nodes.catalog).map((label, at) => ({
        label,
        query: queries[at]!,
      }));
  const labels = options.map(({ label }) => label);
  const isShort = labels.length === 2 && labels.every(({ length }) => length <= most.labelLength);
  return {
    question: isShort
      ? `Do you mean ${list(
          labels.map((label) => `“${label.replace(/[“”]/g, '')}”`),
          'or',
        )}?`
      : 'Which do you mean?',
    options,
  };
}
