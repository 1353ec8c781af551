/** Says which rows a select reads. Joins that can mean only one thing go unsaid. */
import vocabulary from '../../../catalog/name-words.json' with { type: 'json' };
import { squashed } from '../../../catalog/names.ts';
import { sourceName } from '../names.ts';
import type { Select, Source } from '../schema.ts';
import { sourcesOf } from '../select-parts.ts';
import { collect } from '../walk.ts';
import { readCondition } from './read-condition.ts';
import { readStep } from './read-query.ts';
import { type Followed, followedEdge, isOnlyWay, keyOwner, type Reader, type Subject } from './reader.ts';
import { list, nounFor, pluralOf, spoken } from '../../../text/wording.ts';

const ordinals = ['first', 'second', 'third', 'fourth'];

/** Where several keys lead to a table, the key's name says which part it plays: "shipping address", "manager". */
function roleOf(reader: Reader, { edge }: Followed): string | undefined {
  if (edge.from.columns.length > 1 || (edge.from.table !== edge.to.table && isOnlyWay(reader, edge)))
    return undefined;
  const [words, noun] = [spoken(edge.from.columns[0]!), nounFor(edge.to.table).one];
  const role = words.replace(/ (ID|key|code)$/, '');
  if (vocabulary.hierarchy.includes(squashed(role))) return role.endsWith(' to') ? 'manager' : role;
  return role !== noun && (role !== words || role.endsWith(` ${noun}`)) ? role : undefined;
}

/** The role of each source that has one to itself. */
function rolesOf(reader: Reader, followed: readonly Followed[]): Map<string, string> {
  const roles = followed.map((join) => [join.to, roleOf(reader, join)] as const);
  const isAlone = (source: string, role: string): boolean =>
    roles.filter((other) => other[0] === source || other[1] === role).length === 1;
  return new Map(roles.flatMap(([source, role]) => (role && isAlone(source, role) ? [[source, role]] : [])));
}

function subjectOf(reader: Reader, source: Source, all: readonly Source[]): Subject {
  const name = sourceName(source);
  const step = source.kind === 'query' ? readStep(reader, source.query) : reader.named.get(source.table);
  const copies = all.filter(
    (other) => other.kind === 'table' && source.kind === 'table' && other.table === source.table,
  );
  const noun =
    step === undefined && source.kind === 'table'
      ? nounFor(source.table)
      : { one: `${step}`, many: `the rows of ${step}` };
  const subject = { source: name, isStep: step !== undefined };
  if (copies.length <= 1) return { ...subject, ...noun };
  if (/^\p{L}{4}/u.test(name) && !/\d$/.test(name)) return { ...subject, ...nounFor(name) };
  const which = ordinals[copies.indexOf(source)] ?? spoken(name);
  return { ...subject, one: `${which} ${noun.one}`, many: `${which} ${noun.many}` };
}

export interface Rows {
  readonly reader: Reader;
  /** What the rows are, such as "tracks". */
  readonly noun: string;
  /** What must be said about their joins. */
  readonly joins: string;
}

export function readSources(outer: Reader, select: Select): Rows {
  const sources = sourcesOf(select);
  const joins = select.joins ?? [];
  const followed = joins.map(({ on }) => followedEdge(outer, on));
  const keys = followed.filter((join) => join !== undefined);
  const roles = rolesOf(outer, keys);
  const others = sources.filter((source) => !roles.has(sourceName(source)));
  const subjects = sources.map((source): Subject => {
    const role = roles.get(sourceName(source));
    if (role) return { source: sourceName(source), isStep: false, one: role, many: pluralOf(role) };
    return subjectOf(outer, source, others);
  });
  const isKeyed = followed.every((join) => join && join.edge.cardinality !== 'many-to-many');
  const children = subjects.filter(({ source }) => !followed.some((join) => join?.to === source));
  const grain =
    isKeyed && children.length === 1 && joins.every(({ type }) => type !== 'right' && type !== 'full')
      ? children[0]
      : undefined;
  const isOptional = joins.some(
    ({ type, source }) => type === 'left' && sourceName(source) === grain?.source,
  );
  const joinKeys = joins.flatMap(({ on }, index) => (on && followed[index] ? collect(on, 'column') : []));
  const reader = {
    ...outer,
    setting: {
      parent: outer.setting,
      subjects,
      joinKeys,
      followed: keys,
      finest: grain,
      grain: isOptional ? undefined : grain,
    },
  };
  const noun = (index: number): string => subjects[index]?.many ?? '';
  if (subjects.length === 0) return { reader, noun: '', joins: '' };

  const isPlain = (index: number): boolean => {
    const join = followed[index];
    if (!join) return false;
    return roles.has(join.to) || (isOnlyWay(outer, join.edge) && join.edge.from.table !== join.edge.to.table);
  };
  const how = (index: number): string => {
    const on = joins[index]?.on;
    const precise = { ...reader, setting: { ...reader.setting, saysOwners: true } };
    return on && !isPlain(index) ? ` (where ${readCondition(precise, on)})` : '';
  };
  if (grain && joins.every(({ type }, index) => type === 'inner' && isPlain(index))) {
    const named = collect({ ...select, joins: undefined }, 'column', { nested: true }).map(
      ({ source }) => source,
    );
    const grouped = (select.groupBy ?? []).map((key) => keyOwner(reader, key));
    const unnamed = subjects.flatMap((subject, index) =>
      subject === grain || named.includes(subject.source) || grouped.includes(subject) ? [] : [noun(index)],
    );
    return {
      reader,
      noun: noun(subjects.indexOf(grain)),
      joins: unnamed.length > 0 ? ` (linked to ${list(unnamed)})` : '',
    };
  }
  const kept = subjects.find(({ source }) =>
    select.groupBy?.some((key) => collect(key, 'column')[0]?.source === source),
  );
  if (grain && isOptional && kept && kept === subjects[0] && joins.every((_, index) => isPlain(index))) {
    const note = `including ${noun(0)} with none`;
    return { reader, noun: noun(subjects.indexOf(grain)), joins: select.where ? ` (${note})` : `, ${note}` };
  }
  const said = joins.map(({ type }, index) => {
    const other = `${noun(index + 1)}${how(index)}`;
    return {
      inner: `matched with ${other}`,
      left: `with their ${other} if any`,
      right: `matched with ${other}, all of which are kept`,
      full: `matched with ${other}, keeping the unmatched on both sides`,
      cross: `paired with all ${other}`,
    }[type];
  });
  return { reader, noun: noun(0), joins: ` ${list(said)}` };
}
