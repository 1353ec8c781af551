/** Reads a project's files into knowledge. It changes nothing: a bad file throws, naming its line. */
import type { FileSettings } from '../databases/settings.ts';
import {
  noKnowledge,
  type Item,
  type JoinVerdict,
  type Knowledge,
  type Section,
} from '../engine/knowledge/knowledge.ts';
import { itemKey, mergeKnowledge, nameKey } from '../engine/knowledge/merge.ts';
import { dialectNames, type DialectName } from '../engine/sql/plan/functions/entry.ts';
import { compact } from '../engine/sql/plan/walk.ts';
import type { ProjectFiles } from './archive.ts';
import {
  examplesFile,
  extrasFile,
  manifestFile,
  plansFile,
  PROJECT_FORMAT,
  semanticsFile,
} from './formats.ts';
import { readJoin } from './join-text.ts';
import { readTrusted } from './trusted-file.ts';
import { ProjectError, readYaml } from './yaml-file.ts';

export interface ReadProject {
  readonly knowledge: Knowledge;
  readonly readSettings?: FileSettings;
  /** A sentence for each thing that was left out, or read loosely. */
  readonly skipped: readonly string[];
  /** Where an item came from, as `semantics/orders.yaml, line 12`. */
  originOf(section: Section, key: string): string | undefined;
}

/** Below this, a join of sqbyl's is its guess from the names, which no person has confirmed. */
const CONFIRMED = 0.9;

const cardinalities = {
  one_to_one: 'one-to-one',
  one_to_many: 'many-to-one',
  many_to_one: 'many-to-one',
  many_to_many: 'many-to-many',
} as const;

class Reading {
  readonly items: { [Of in Section]: Item<Of>[] } = {
    notes: [],
    joins: [],
    formulas: [],
    terms: [],
    examples: [],
    trusted: [],
  };
  readonly skipped: string[] = [];
  readonly origins = new Map<string, string>();
  dialect: DialectName = 'sqlite';

  add<Of extends Section>(section: Of, item: Item<Of>, path: string, line: number): void {
    const id = `${section} ${itemKey(section, item)}`;
    const earlier = this.origins.get(id);
    // Both tables may describe one join, and a note may come in parts.
    if (earlier && section !== 'notes' && section !== 'joins') {
      throw new ProjectError(path, line, `This was already defined at ${earlier}.`);
    }
    this.origins.set(id, earlier ?? `${path}, line ${line}`);
    // An empty list of parameters is still said, and so is a value of false.
    this.items[section].push({
      ...compact(item),
      ...('parameters' in item && { parameters: item.parameters }),
      ...('value' in item && { value: item.value }),
    });
  }
}

function readDialect(files: ProjectFiles, reading: Reading): void {
  const written = readYaml('sqbyl.yaml', files['sqbyl.yaml'] ?? '{}', manifestFile).value.database?.dialect;
  if (written === undefined) return;
  const known = dialectNames.find((name) => written.toLowerCase().startsWith(name));
  if (!known) reading.skipped.push(`sqbyl.yaml: SQL written for ${written} is read as DuckDB's.`);
  reading.dialect = known ?? 'duckdb';
}

type Extras = ReturnType<typeof extrasFile.parse>;

function readExtras(files: ProjectFiles, reading: Reading): Extras {
  const path = 'asktab.yaml';
  const { value, lineOf } = readYaml(path, files[path] ?? `format: ${PROJECT_FORMAT}`, extrasFile);
  value.hidden.forEach((target, at) =>
    reading.add('notes', { ...target, hidden: true }, path, lineOf('hidden', at)),
  );
  value.primary_keys.forEach(({ table, columns }, at) =>
    reading.add('notes', { table, primaryKey: columns }, path, lineOf('primary_keys', at)),
  );
  value.columns.forEach((note, at) => reading.add('notes', note, path, lineOf('columns', at)));
  value.terms.forEach((term, at) => reading.add('terms', term, path, lineOf('terms', at)));
  value.rejected_joins.forEach(({ from, to, on }, at) => {
    const line = lineOf('rejected_joins', at, 'on');
    const keys = readJoin(on, from, to);
    if (!keys) throw new ProjectError(path, line, 'on: Write pairs of equal columns, joined by AND.');
    reading.add('joins', { ...keys, verdict: 'rejected' }, path, line);
  });
  return value;
}

function readSemantics(path: string, text: string, extras: Extras, reading: Reading): void {
  const { value, lineOf } = readYaml(path, text, semanticsFile);
  const { table } = value;
  reading.add(
    'notes',
    { table, description: value.description, synonyms: value.synonyms },
    path,
    lineOf('table'),
  );
  value.columns.forEach(({ name, description, synonyms }, at) =>
    reading.add('notes', { table, column: name, description, synonyms }, path, lineOf('columns', at)),
  );

  value.joins.forEach(({ to, type, on, confidence }, at) => {
    const line = lineOf('joins', at);
    const keys = readJoin(on.trim(), table, to);
    if (!keys || (confidence ?? 1) < CONFIRMED) {
      const why = keys ? 'is only a guess' : 'is more than equal columns';
      reading.skipped.push(`${path}, line ${line}: the join to ${to} ${why}, and is left out.`);
      return;
    }
    const ends = type === 'one_to_many' ? { from: keys.to, to: keys.from } : keys;
    const join: JoinVerdict = { ...ends, verdict: 'confirmed', cardinality: type && cardinalities[type] };
    reading.add('joins', join, path, line);
  });

  for (const kind of ['measure', 'filter'] as const) {
    value[`${kind}s`].forEach(({ name, description, sql }, at) => {
      const more = extras.formulas.find(
        (each) => each.table === table && nameKey(each.name) === nameKey(name),
      );
      const dialect = more?.dialect ?? reading.dialect;
      const formula = { kind, name, table, sql: sql.trim(), dialect, description, synonyms: more?.synonyms };
      reading.add('formulas', formula, path, lineOf(`${kind}s`, at, 'sql'));
    });
  }
}

function readExamples(
  path: string,
  text: string,
  plans: ReturnType<typeof plansFile.parse>,
  reading: Reading,
): void {
  const { value, lineOf } = readYaml(path, text, examplesFile);
  value.forEach((written, at) => {
    const [question, sql] = [written.question.trim(), written.sql.trim()];
    const kept = plans.find((each) => each.question === question && each.sql === sql);
    reading.add(
      'examples',
      { dialect: reading.dialect, ...kept, question, sql, tags: written.tags },
      path,
      lineOf(at, 'sql'),
    );
  });
}

export function readProject(files: ProjectFiles): ReadProject {
  const reading = new Reading();
  readDialect(files, reading);
  const extras = readExtras(files, reading);
  const plans = readYaml('examples/plans.json', files['examples/plans.json'] ?? '[]', plansFile).value;
  for (const [path, text] of Object.entries(files)) {
    if (path.startsWith('semantics/')) readSemantics(path, text, extras, reading);
    else if (/^examples\/.*\.ya?ml$/.test(path)) readExamples(path, text, plans, reading);
    else if (path.startsWith('trusted/'))
      reading.add('trusted', readTrusted(path, text, reading.dialect), path, 1);
  }
  return {
    knowledge: mergeKnowledge(noKnowledge, { ...reading.items, instructions: files['instructions.md'] }),
    readSettings: extras.read,
    skipped: reading.skipped,
    originOf: (section, key) => reading.origins.get(`${section} ${key}`),
  };
}
