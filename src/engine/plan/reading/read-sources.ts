/** Says which rows a select reads. Joins that can mean only one thing go unsaid. */
import { sourceName } from '../names.ts';
import type { Select, Source } from '../schema.ts';
import { sourcesOf } from '../select-parts.ts';
import { collect, type Path } from '../walk.ts';
import { list, part, type Phrase, say } from './phrase.ts';
import { readCondition } from './read-expr.ts';
import { readStep } from './read-query.ts';
import { type Followed, followedEdge, type Reader, type Subject } from './reader.ts';
import { nounFor, spoken } from './words.ts';

const ordinals = ['first', 'second', 'third', 'fourth'];

function sourcePath(path: Path, index: number): Path {
  return index === 0 ? [...path, 'from'] : [...path, 'joins', index - 1, 'source'];
}

function subjectOf(reader: Reader, source: Source, all: readonly Source[], path: Path): Subject {
  const name = sourceName(source);
  const step =
    source.kind === 'query'
      ? readStep(reader, source.query, [...path, 'query'])
      : reader.named.get(source.table);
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

function isOnlyWay({ catalog }: Reader, { edge }: Followed): boolean {
  const tables = [edge.from.table, edge.to.table];
  return !catalog.joins.some(
    (other) =>
      other !== edge &&
      other.from.table !== other.to.table &&
      tables.includes(other.from.table) &&
      tables.includes(other.to.table),
  );
}

export interface Rows {
  readonly reader: Reader;
  /** What the rows are, such as "tracks". */
  readonly noun: Phrase;
  /** What must be said about their joins. */
  readonly joins: Phrase;
}

export function readSources(outer: Reader, select: Select, path: Path): Rows {
  const sources = sourcesOf(select);
  const subjects = sources.map((source, index) => subjectOf(outer, source, sources, sourcePath(path, index)));
  const joins = select.joins ?? [];
  const followed = joins.map(({ on }) => followedEdge(outer, on));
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
    setting: { parent: outer.setting, subjects, joinKeys, finest: grain, grain: isOptional ? undefined : grain },
  };
  const noun = (index: number): Phrase => part(subjects[index]?.many ?? '', 'table', sourcePath(path, index));
  if (subjects.length === 0) return { reader, noun: [], joins: [] };

  const isPlain = (index: number): boolean => {
    const join = followed[index];
    return join !== undefined && isOnlyWay(outer, join) && join.edge.from.table !== join.edge.to.table;
  };
  const how = (index: number): Phrase => {
    const on = joins[index]?.on;
    const precise = { ...reader, setting: { ...reader.setting, saysOwners: true } };
    return on && !isPlain(index)
      ? say` (where ${readCondition(precise, on, [...path, 'joins', index, 'on'])})`
      : [];
  };
  if (grain && joins.every(({ type }, index) => type === 'inner' && isPlain(index))) {
    const named = collect({ ...select, joins: undefined }, 'column', { nested: true }).map(
      ({ source }) => source,
    );
    const unnamed = subjects.flatMap((subject, index) =>
      subject === grain || named.includes(subject.source) ? [] : [noun(index)],
    );
    return {
      reader,
      noun: noun(subjects.indexOf(grain)),
      joins: unnamed.length > 0 ? say` (linked to ${list(unnamed)})` : [],
    };
  }
  const kept = subjects.find(({ source }) => select.groupBy?.some((key) => collect(key, 'column')[0]?.source === source));
  if (grain && isOptional && kept && kept === subjects[0] && joins.every((_, index) => isPlain(index))) {
    const note = say`including ${noun(0)} with none`;
    return { reader, noun: noun(subjects.indexOf(grain)), joins: select.where ? say` (${note})` : say`, ${note}` };
  }
  const said = joins.map(({ type }, index) => {
    const other = say`${noun(index + 1)}${how(index)}`;
    return {
      inner: say`matched with ${other}`,
      left: say`with their ${other} if any`,
      right: say`matched with ${other}, all of which are kept`,
      full: say`matched with ${other}, keeping the unmatched on both sides`,
      cross: say`paired with all ${other}`,
    }[type];
  });
  return { reader, noun: noun(0), joins: say` ${list(said)}` };
}
