/** A join that no key declares and that the values bear out poorly, or whose key points at several tables. */
import type { Catalog, JoinEdge, KeyEnd } from '../catalog/catalog.ts';
import { coversPrimaryKey, isUnique, keyName } from '../catalog/lookup.ts';
import { squashed } from '../catalog/names.ts';
import { percent, rowCount, type Fault } from './check.ts';
import { matchesOf } from './facts.ts';
import type { Stored, Subject } from './subject.ts';

const STRONG = 0.9;
const DOUBTFUL = 0.6;

function endOf({ id }: Stored): KeyEnd {
  return { table: id.table, columns: [id.column] };
}

/** Whether a chain of known joins leads from one column to the other, as between two keys to one table. */
function areLinked({ joins }: Catalog, a: Stored, b: Stored): boolean {
  const pairs = joins.flatMap(({ from, to }) =>
    from.columns.map((name, index) => [`${from.table}.${name}`, `${to.table}.${to.columns[index]}`]),
  );
  const reached = new Set([keyName(endOf(a))]);
  for (const name of reached) {
    for (const pair of pairs) if (pair.includes(name)) for (const other of pair) reached.add(other);
  }
  return reached.has(keyName(endOf(b)));
}

async function foundShare(
  subject: Subject,
  from: KeyEnd,
  to: KeyEnd,
): Promise<{ share: number; text: string }> {
  const { rows, keyless, unmatched } = await matchesOf(subject, from, to);
  const keyed = rows - keyless;
  const share = keyed === 0 ? 1 : 1 - unmatched / keyed;
  return {
    share,
    text: `${percent(share)} of the ${rowCount(keyed)} with a ${keyName(from)} find it in ${keyName(to)}`,
  };
}

async function inferredFault(subject: Subject, edge: JoinEdge): Promise<Fault | undefined> {
  const { from, to, cardinality, overlap = 0 } = edge;
  const guess = `No key joins ${from.table} to ${to.table}, so the join was inferred`;
  if (cardinality === 'many-to-many') {
    const message = `${guess} from ${keyName(from)} and ${keyName(to)}. Values repeat in both, so rows multiply.`;
    return { kind: 'weak-join', message };
  }
  if (overlap >= STRONG) return undefined;
  const { share, text } = await foundShare(subject, from, to);
  if (share >= STRONG) return undefined;
  return { kind: 'weak-join', message: `${guess}, and only ${text}.`, doubt: share < DOUBTFUL };
}

/** A key that is declared to several tables points at a different one in each row, and another column says which. */
function polymorphicFault({ catalog }: Subject, { from, to }: JoinEdge): Fault | undefined {
  const targets = catalog.joins
    .filter((edge) => edge.origin === 'foreign-key' && keyName(edge.from) === keyName(from))
    .map((edge) => edge.to);
  // Where one target's key leads on to the other, both hold the same things.
  const others = targets.filter(
    (other) => other.table !== to.table && !catalog.joins.some((edge) => connects(edge, other, to)),
  );
  if (others.length === 0) return undefined;
  const tables = others.map(({ table }) => table).join(' and ');
  const message = `${keyName(from)} also points at ${tables}, so some of its rows may not be about ${to.table}.`;
  return { kind: 'weak-join', message, doubt: true };
}

function connects({ from, to }: JoinEdge, a: KeyEnd, b: KeyEnd): boolean {
  return [a, b].every((end) => [from, to].map(keyName).includes(keyName(end)));
}

/** For a join that the plan spelt out, and that the catalog does not know. */
async function unknownFault(subject: Subject, a: Stored, b: Stored): Promise<Fault | undefined> {
  const isKey = ({ table, id }: Stored): boolean => coversPrimaryKey(table, [id.column]);
  const sameName = squashed(a.id.column) === squashed(b.id.column);
  const pair = `${keyName(endOf(a))} = ${keyName(endOf(b))}`;
  const tables = [a.id.table, b.id.table];
  const known = subject.catalog.joins.find(
    ({ from, to }) => from.table !== to.table && tables.includes(from.table) && tables.includes(to.table),
  );
  // Whole numbers that count from 1 overlap whatever they mean, so their values prove nothing.
  const countsRows = [a, b].every(({ column }) => column.type === 'integer') && [a, b].some(isKey);
  if (countsRows && (sameName ? squashed(a.id.column) === 'id' : known)) {
    const usual = known ? ` The key between these tables is ${keyName(known.from)}.` : '';
    return { kind: 'weak-join', message: `${pair} follows no known key.${usual}`, doubt: true };
  }
  const [from, to] = isUnique(a.table, [a.id.column]) && !isKey(b) ? [b, a] : [a, b];
  const { share, text } = await foundShare(subject, endOf(from), endOf(to));
  if (share >= DOUBTFUL || (await foundShare(subject, endOf(to), endOf(from))).share >= DOUBTFUL)
    return undefined;
  return { kind: 'weak-join', message: `${pair} follows no known key, and only ${text}.`, doubt: true };
}

export async function* weakJoin(subject: Subject): AsyncIterable<Fault> {
  for (const edge of subject.bound.edges) {
    const fault =
      edge.origin === 'inferred' ? await inferredFault(subject, edge) : polymorphicFault(subject, edge);
    if (fault) yield fault;
  }
  for (const scope of subject.scopes) {
    for (const { on } of scope.select.joins ?? []) {
      if (on?.kind !== 'compare' || on.op !== '=') continue;
      const [a, b] = [subject.stored(on.left), subject.stored(on.right)];
      if (!a || !b || a.table === b.table || [a, b].some(({ table }) => table.kind === 'view')) continue;
      const fault = !areLinked(subject.catalog, a, b) && (await unknownFault(subject, a, b));
      if (fault) yield fault;
    }
  }
}
