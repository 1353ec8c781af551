/** SQLAlchemy models: declarative classes of either style, Flask-SQLAlchemy's, and Core tables. */
import {
  columnOf,
  orSkip,
  pathOf,
  putColumn,
  unsupported,
  type Importer,
  type Schema,
  type SourceColumn,
  type SourceTable,
} from '../schema.ts';
import {
  ancestorsOf,
  assigned,
  asText,
  isTrue,
  lastName,
  readModule,
  type Assignment,
  type Scope,
  type Value,
} from './module.ts';

/** Where the name of the Python type is not that of the SQL type. */
const sqlTypes = new Map(
  Object.entries({
    str: 'varchar',
    string: 'varchar',
    unicode: 'varchar',
    unicodetext: 'text',
    biginteger: 'bigint',
    smallinteger: 'smallint',
    bytes: 'blob',
    largebinary: 'blob',
    pickletype: 'blob',
    dict: 'json',
    list: 'json',
    timedelta: 'interval',
  }),
);
const notTypes = /^(ForeignKey|Sequence|Identity|Computed|\w+Constraint)$/;

function isCall(value: Value | undefined, ...names: readonly string[]): value is Value {
  return value?.kind === 'call' && names.includes(lastName(value.text));
}

/** `Mapped[Optional[int]]` and `Mapped[int | None]` give `int` and `None`. */
function namesIn(annotation: Value): string[] {
  const wraps = annotation.kind === 'other' || /^(Mapped|Optional|Union)$/.test(lastName(annotation.text));
  const inner = wraps ? annotation.items.flatMap(namesIn) : [annotation.text];
  return lastName(annotation.text) === 'Optional' ? [...inner, 'None'] : inner;
}

/** Projects import it under names of their own, such as `_Column`. */
function makesColumn(value: Value | undefined): value is Value {
  return value?.kind === 'call' && /(Column|mapped_column)$/.test(value.text);
}

function isColumn({ annotation, value }: Assignment): boolean {
  return value ? makesColumn(value) : lastName(annotation?.text ?? '') === 'Mapped';
}

class Tables {
  readonly #schema: Schema;
  readonly #modules: readonly Scope[];
  readonly #classes: readonly Scope[];
  readonly #ofClass = new Map<string, SourceTable>();
  readonly #keys: { table: SourceTable; columns: string[]; targets: readonly Value[] }[] = [];

  constructor(modules: readonly Scope[], schema: Schema) {
    this.#schema = schema;
    this.#modules = modules;
    this.#classes = modules.flatMap(({ classes }) => classes);
  }

  read(): void {
    for (const { value } of this.#modules.flatMap(({ assignments }) => assignments)) {
      if (isCall(value, 'Table')) this.#addCore(value);
    }
    const depthOf = (scope: Scope): number => ancestorsOf(scope, this.#classes).length;
    for (const scope of this.#classes.toSorted((a, b) => depthOf(a) - depthOf(b))) {
      orSkip(this.#schema, `The model ${scope.name}`, () => this.#addClass(scope));
    }
    for (const { table, columns, targets } of this.#keys) {
      orSkip(this.#schema, `The key from ${table.name}.${columns.join(', ')}`, () =>
        this.#addKey(table, columns, targets),
      );
    }
  }

  #newTable(name: string, parts: readonly Value[], options: Value['named']): SourceTable {
    const namespace = [asText(options.get('schema')) ?? []].flat();
    const table = {
      name,
      namespace,
      description: asText(options.get('comment')),
      columns: [],
      primaryKey: [],
    };
    this.#schema.tables.push(table);
    for (const part of parts) this.#addPart(table, part);
    return table;
  }

  #addCore({ items: [name, ...parts], named }: Value): SourceTable | undefined {
    return name?.kind === 'text' ? this.#newTable(name.text, parts, named) : undefined;
  }

  #addPart(table: SourceTable, part: Value): void {
    const textsOf = (values: readonly Value[] = []): string[] => values.map(({ text }) => text);
    const [first, second] = part.items;
    if (lastName(part.text) === 'Column') this.#addColumn(table, { name: '', value: part });
    else if (lastName(part.text) === 'PrimaryKeyConstraint') table.primaryKey = textsOf(part.items);
    else if (lastName(part.text) === 'ForeignKeyConstraint') {
      this.#keys.push({ table, columns: textsOf(first?.items), targets: second?.items ?? [] });
    }
  }

  #addClass(scope: Scope): void {
    const ancestors = ancestorsOf(scope, this.#classes);
    const parent = ancestors.find(({ name }) => this.#ofClass.has(name));
    const parents = parent ? [parent, ...ancestorsOf(parent, this.#classes)] : [];
    const line = [scope, ...ancestors.filter((each) => !parents.includes(each))];
    const columns = line.flatMap(({ assignments }) => assignments.filter(isColumn));
    const core = assigned(scope, '__table__');
    const given = assigned(scope, '__tablename__');
    const isFlask = !parent && line.some(({ bases }) => bases.includes('db.Model'));
    const isBase = this.#classes.some(({ bases }) => bases.includes(scope.name));
    if (
      isTrue(assigned(scope, '__abstract__')) ||
      (!given && !core && !parent && (isBase || columns.length === 0))
    )
      return;

    const extras = assigned(scope, '__table_args__');
    const usual = isFlask
      ? scope.name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_').toLowerCase()
      : undefined;
    const name = given ? asText(given) : usual;
    const options =
      (extras?.items.at(-1)?.kind === 'other' ? extras.items.at(-1) : extras)?.named ?? new Map();
    // A subclass that names no table keeps its rows in its parent's.
    const shared = parent && !given ? this.#ofClass.get(parent.name) : undefined;
    const own = isCall(core, 'Table')
      ? this.#addCore(core)
      : name
        ? this.#newTable(name, extras?.items ?? [], options)
        : undefined;
    const table = own ?? shared ?? unsupported("its table's name is computed");
    this.#ofClass.set(scope.name, table);
    if (own) Object.assign(own, { description: own.description ?? scope.doc, synonyms: [scope.name] });
    for (const column of columns) this.#addColumn(table, column);
    for (const attribute of line
      .flatMap(({ computed }) => computed)
      .filter((each) => !each.startsWith('__'))) {
      this.#schema.skipped.push(`${scope.name}.${attribute} is left out: it is computed.`);
    }
  }

  #typeOf(given: Value | undefined, annotated: string | undefined): Pick<SourceColumn, 'type' | 'values'> {
    const name = lastName(given?.text.replace(/\(.*/s, '') ?? annotated ?? '');
    const className = lastName(name === 'Enum' ? (given?.items[0]?.text ?? '') : name);
    const members = this.#classes.find(
      (each) => each.name === className && each.bases.some((base) => base.endsWith('Enum')),
    );
    // SQLAlchemy stores the names of an enum's members, and not their values.
    if (members) return { type: 'enum', values: members.assignments.map((member) => member.name) };
    if (name === 'Enum') return { type: 'enum', values: given?.items.flatMap((item) => asText(item) ?? []) };
    return { type: sqlTypes.get(name.toLowerCase()) ?? (name.toLowerCase() || undefined) };
  }

  #addColumn(table: SourceTable, { name: attribute, annotation, value }: Assignment): void {
    let annotated = annotation ? namesIn(annotation) : [];
    // `intpk = Annotated[int, mapped_column(primary_key=True)]`
    const alias = this.#modules
      .map((module) => assigned(module, annotated[0] ?? ''))
      .find((each) => each?.text === 'Annotated');
    if (alias) annotated = [...namesIn(alias.items[0] ?? alias), ...annotated.slice(1)];
    const calls = [...(alias?.items ?? []), value].filter(makesColumn);
    const [items, named] = [
      calls.flatMap((call) => call.items),
      new Map(calls.flatMap((call) => [...call.named])),
    ];

    const name = asText(items[0]) ?? asText(named.get('name')) ?? attribute;
    if (!name || columnOf(table, name)) return;
    const type =
      named.get('type_') ?? items.find(({ kind, text }) => kind !== 'text' && !notTypes.test(lastName(text)));
    const isRequired =
      value && isCall(value, 'Column') ? false : annotated.length > 0 && !annotated.includes('None');
    putColumn(table, {
      name,
      ...this.#typeOf(type, annotated[0]),
      required: named.has('nullable') ? !isTrue(named.get('nullable')) : isRequired,
      unique: isTrue(named.get('unique')),
      description: asText(named.get('comment')) ?? asText(named.get('doc')),
      synonyms: attribute ? [attribute] : [],
    });
    if (isTrue(named.get('primary_key'))) table.primaryKey.push(name);
    for (const key of items.filter((item) => isCall(item, 'ForeignKey'))) {
      this.#keys.push({ table, columns: [name], targets: key.items.slice(0, 1) });
    }
  }

  /** A target is `"orders.id"`, `Order.id` or `orders.c.id`. */
  #addKey(table: SourceTable, columns: readonly string[], targets: readonly Value[]): void {
    const owner = targets[0]?.text.replace(/(\.c)?\.[^.]*$/, '') ?? '';
    const { tables, joins } = this.#schema;
    const parent =
      tables.find((each) => pathOf(each).join('.') === owner) ??
      this.#ofClass.get(owner) ??
      tables.find(({ name }) => name === owner) ??
      unsupported(`${owner} is not among these files`);
    const theirs = targets.map(({ text }) => lastName(text));
    const own = columnOf(table, columns[0] ?? '');
    if (own) own.type ??= columnOf(parent, theirs[0]!)?.type;
    joins.push({ from: { table, columns }, to: { table: parent, columns: theirs } });
  }
}

export const read: Importer = (files, schema) => {
  new Tables(
    files.map((file) => readModule(file, schema)),
    schema,
  ).read();
};
