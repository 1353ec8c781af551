/** Questions worth asking of a catalog, worded from its names and values. */
import type { Catalog, Column, ColumnId, Table } from '../catalog/catalog.ts';
import { findTable } from '../catalog/lookup.ts';
import { formulasOf } from '../edit/wording.ts';
import { isKey, isQuantity } from '../catalog/roles.ts';
import { yesValues } from '../catalog/contents.ts';
import { nounFor, spoken } from '../text/wording.ts';
import { collect } from '../sql/plan/walk.ts';
import { holdsDates, holdsYears } from '../catalog/contents.ts';
import { namingColumns } from '../catalog/naming.ts';

export interface Candidate {
  readonly question: string;
  /** Questions of one kind differ only in their names. */
  readonly kind: string;
  readonly table: string;
  /** What a right answer must read, and whether it has one row or several. */
  readonly reads: readonly ColumnId[];
  readonly rows: 'one' | 'several';
}

interface Topic {
  readonly words: string;
  readonly reads: readonly ColumnId[];
}

const mostTables = 6;
const mostCategories = 30;
const addsUp = /total|amount|revenue|sales|quantity|qty|spend|gross|profit|cost|budget|fee|freight|units/;

/** Names that are codes or whole sentences make no readable question. */
function isSayable(name: string): boolean {
  return /^\p{L}{3}[\p{L} ]{0,25}$/u.test(spoken(name));
}

function topicOf(table: Table, { name }: Column): Topic {
  return { words: spoken(name), reads: [{ table: table.name, column: name }] };
}

function rowsTopic(table: Table): Topic {
  return {
    words: nounFor(table.name).one,
    reads: namingColumns(table).flatMap((column) => topicOf(table, column).reads),
  };
}

function eventDate(table: Table): Column | undefined {
  return columnsOf(table).find((column) => holdsDates(column) && !/birth|dob|updat|modif/i.test(column.name));
}

function columnsOf(table: Table): Column[] {
  return table.columns.filter(
    ({ name, hidden, profile }) => !hidden && isSayable(name) && (profile?.nullShare ?? 0) < 0.5,
  );
}

function parentsOf(table: Table, catalog: Catalog): Table[] {
  return catalog.joins
    .filter(
      ({ from, to, cardinality }) =>
        from.table === table.name && to.table !== table.name && cardinality === 'many-to-one',
    )
    .flatMap(({ to }) => findTable(catalog, to.table) ?? [])
    .filter((parent) => !parent.hidden && isSayable(parent.name));
}

/** The catalog's own measures first, then figures that add up, then any other. */
function measuresOf(table: Table, catalog: Catalog): (Topic & { readonly adds: boolean })[] {
  const defined = formulasOf(catalog, 'measure')
    .filter((measure) => measure.table === table.name)
    .map(({ name, expr }) => ({
      words: spoken(name),
      reads: collect(expr, 'column').map(({ source, name: column }) => ({
        table: source ?? table.name,
        column,
      })),
      adds: true,
    }));
  const stored = columnsOf(table)
    .filter((column) => isQuantity(table, column, catalog) && (column.profile?.distinct ?? 2) > 1)
    .map((column) => {
      const { words, reads } = topicOf(table, column);
      const whose =
        /^(total|amount|value)$/.test(words) && catalog.tables.length > 1
          ? `${nounFor(table.name).one} `
          : '';
      return { words: whose + words, reads, adds: addsUp.test(words) };
    });
  return [...defined, ...stored.filter(({ adds }) => adds), ...stored.filter(({ adds }) => !adds)];
}

function categoriesOf(table: Table, catalog: Catalog): Column[] {
  const isCategory = (column: Column): boolean => {
    const { distinct = 0, repeats = false } = column.profile ?? {};
    const isFew = distinct > 1 && distinct <= mostCategories && distinct < 0.8 * (table.rowCount ?? Infinity);
    const isPlain = !holdsDates(column) && !isKey(table, column, catalog) && !yesValues(column);
    return column.type === 'text' && repeats && isFew && isPlain && !namingColumns(table).includes(column);
  };
  // About eight groups make the most telling chart.
  const misfit = ({ profile }: Column): number =>
    Math.abs(Math.log((profile?.distinct ?? 1) / 8)) + 3 * (profile?.nullShare ?? 0);
  return columnsOf(table)
    .filter(isCategory)
    .sort((a, b) => misfit(a) - misfit(b));
}

function candidatesFor(table: Table, catalog: Catalog): Candidate[] {
  const found: Candidate[] = [];
  const add = (kind: string, rows: Candidate['rows'], question: string, ...topics: Topic[]): void => {
    found.push({ kind, rows, question, table: table.name, reads: topics.flatMap(({ reads }) => reads) });
  };
  const { one, many } = isSayable(table.name) ? nounFor(table.name) : { one: 'row', many: 'rows' };
  const measures = measuresOf(table, catalog).slice(0, 2);
  const categories = categoriesOf(table, catalog).slice(0, 2);
  const isNamed = namingColumns(table).length > 0;
  const figure = ({ words, adds }: (typeof measures)[number]): string =>
    adds && /total|revenue|sales/.test(words) ? capitalised(words) : `${adds ? 'Total' : 'Average'} ${words}`;

  for (const parent of parentsOf(table, catalog)
    .filter((each) => namingColumns(each).length > 0)
    .slice(0, 3)) {
    const noun = nounFor(parent.name);
    const named = rowsTopic(parent);
    const [measure] = measures.filter(({ adds }) => adds);
    if (measure && (parent.rowCount ?? 0) > 5)
      add('top', 'several', `Top 5 ${noun.many} by ${measure.words}`, named, measure);
    if (!/detail|line|item/.test(many)) add('most', 'one', `Which ${noun.one} has the most ${many}?`, named);
    if ((parent.rowCount ?? 0) <= mostCategories)
      add('count by', 'several', `Number of ${many} per ${noun.one}`, named);
  }

  const date = eventDate(table);
  const year = columnsOf(table).find((column) => /year/i.test(column.name) && holdsYears(column));
  const time = date ?? year;
  if (time) {
    const when = topicOf(table, time);
    const [first, last] = [time.profile?.min, time.profile?.max].map((end) =>
      Number(String(end).slice(0, 4)),
    );
    const unit = date && Number(last) - Number(first) < 3 ? 'month' : 'year';
    for (const measure of measures.slice(0, 1))
      add('trend', 'several', `${figure(measure)} by ${unit}`, measure, when);
    add('trend', 'several', `Number of ${many} per ${unit}`, when);
    if (last) add('period', 'one', `How many ${many} in ${last}?`, when);
  }

  // The lines of an order take their date from the order, and their category from the product.
  for (const measure of measures.filter(({ adds }) => adds && !time).slice(0, 1)) {
    for (const parent of parentsOf(table, catalog)) {
      const dated = eventDate(parent);
      if (dated) add('trend', 'several', `${figure(measure)} by year`, measure, topicOf(parent, dated));
      for (const group of parentsOf(parent, catalog).filter(
        ({ rowCount = 0 }) => rowCount > 3 && rowCount <= mostCategories,
      )) {
        if (!dated)
          add(
            'figure by',
            'several',
            `${figure(measure)} by ${nounFor(group.name).one}`,
            measure,
            rowsTopic(group),
          );
      }
    }
  }

  for (const category of categories) {
    const topic = topicOf(table, category);
    for (const measure of measures)
      add('figure by', 'several', `${figure(measure)} by ${topic.words}`, measure, topic);
    add('count by', 'several', `Number of ${many} by ${topic.words}`, topic);
    const value = category.profile?.frequent.find((each) =>
      /^\p{L}[\p{L} -]{2,24}$/u.test(String(each.value ?? '')),
    )?.value;
    const phrase = /country|city|state|region/.test(topic.words)
      ? `are in ${value}`
      : `have ${topic.words} ${value}`;
    if (value) add('share', 'one', `What percentage of ${many} ${phrase}?`, topic);
    add('distinct', 'one', `How many different ${nounFor(category.name).many} are there?`, topic);
  }

  for (const measure of measures) {
    if (isNamed) add('top', 'several', `Top 10 ${many} by ${measure.words}`, measure);
    if (isNamed) add('extreme', 'one', `Which ${one} has the highest ${measure.words}?`, measure);
    add('average', 'one', `What is the average ${measure.words}?`, measure);
  }
  add('count', 'one', `How many ${many} are there?`);
  return found;
}

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** From the tables with the most to tell: many rows, figures, dates and joins. */
export function candidateQuestions(catalog: Catalog): Candidate[] {
  const interest = (table: Table): number =>
    Math.log10(table.rowCount ?? 1) +
    (measuresOf(table, catalog).some(({ adds }) => adds) ? 3 : 0) +
    (formulasOf(catalog, 'measure').some((measure) => measure.table === table.name) ? 2 : 0) +
    (table.columns.some(holdsDates) ? 1 : 0) -
    (table.kind === 'view' ? 10 : 0) -
    (table.columns.every((column) => isKey(table, column, catalog)) ? 10 : 0);
  return catalog.tables
    .filter((table) => !table.hidden && table.rowCount !== 0)
    .map((table) => ({ table, interest: interest(table) }))
    .sort((a, b) => b.interest - a.interest)
    .slice(0, mostTables)
    .flatMap(({ table }) => candidatesFor(table, catalog));
}
