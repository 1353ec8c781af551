/** Django models, under the table and column names that Django gives them. */
import {
  columnOf,
  orSkip,
  putColumn,
  unsupported,
  type Importer,
  type Schema,
  type SourceTable,
} from '../schema.ts';
import known from './django-fields.json' with { type: 'json' };
import {
  ancestorsOf,
  assigned,
  asText,
  classNamed,
  isTrue,
  lastName,
  readModule,
  type Scope,
  type Value,
} from './module.ts';

const inherited = new Map<string, Record<string, string>>(Object.entries(known.inherited));
const types = Object.entries(known.types).sort(([a], [b]) => b.length - a.length);
const relation = /(ForeignKey|OneToOneField|ManyToManyField|ParentalKey)$/;

interface Field {
  readonly name: string;
  readonly call: Value;
  readonly owner: Scope;
}

function meta(scope: Scope, option: string): Value | undefined {
  return assigned(
    scope.classes.find(({ name }) => name === 'Meta'),
    option,
  );
}

function ownFields(owner: Scope): Field[] {
  return owner.assignments.flatMap(({ name, value: call }) => {
    const isField = call?.kind === 'call' && (call.text.endsWith('Field') || relation.test(call.text));
    // A query's expression, such as a `Func`, names the type of its result so.
    return isField && name !== 'output_field' && !/GenericForeignKey$|^(forms|serializers)\./.test(call.text)
      ? { name, call, owner }
      : [];
  });
}

/** The folder that holds `models.py` or `models/`. */
function appOf(scope: Scope): string | undefined {
  const folders = scope.path.split('/').slice(0, -1);
  return (
    asText(meta(scope, 'app_label')) ??
    folders[folders.includes('models') ? folders.lastIndexOf('models') - 1 : folders.length - 1]
  );
}

class Models {
  readonly #schema: Schema;
  readonly #modules: readonly Scope[];
  readonly #classes: readonly Scope[];
  readonly #tables = new Map<Scope, SourceTable>();
  readonly #relations: (() => void)[] = [];

  constructor(modules: readonly Scope[], schema: Schema) {
    this.#schema = schema;
    this.#modules = modules;
    this.#classes = modules.flatMap(({ classes }) => classes);
  }

  read(): void {
    for (const scope of this.#classes.filter((each) => this.#isStored(each))) this.#addModel(scope);
    for (const addRelation of this.#relations) addRelation();
    if (this.#schema.tables.some(({ lacksPrefix }) => lacksPrefix)) {
      this.#schema.skipped.push(
        "Django starts a table's name with its app's, which one file does not tell. Open the app's folder.",
      );
    }
  }

  #isStored(scope: Scope): boolean {
    const isModel = [scope, ...ancestorsOf(scope, this.#classes)].some(
      (each) =>
        each.bases.some((base) => /^(\w*models\.)?Model$|Abstract(Base)?User$/.test(base)) ||
        (each.bases.length > 0 && ownFields(each).some(({ call }) => call.text.startsWith('models.'))),
    );
    return isModel && !isTrue(meta(scope, 'abstract')) && !isTrue(meta(scope, 'proxy'));
  }

  /** The classes whose fields go into its table: itself and its abstract bases, but not those of a stored parent. */
  #lineOf(scope: Scope): { line: Scope[]; parent?: Scope } {
    const ancestors = ancestorsOf(scope, this.#classes);
    const parent = ancestors.find((each) => this.#isStored(each));
    const parents = parent ? [parent, ...ancestorsOf(parent, this.#classes)] : [];
    return { line: [scope, ...ancestors.filter((each) => !parents.includes(each))], parent };
  }

  #addModel(scope: Scope): void {
    const { line, parent } = this.#lineOf(scope);
    const option = (name: string): string | undefined =>
      line.flatMap((each) => asText(meta(each, name)) ?? [])[0];
    const [app, stored] = [option('app_label') ?? appOf(scope), option('db_table')];
    const table: SourceTable = {
      name: stored ?? [app ?? [], scope.name].flat().join('_').toLowerCase(),
      lacksPrefix: !stored && !app,
      description: option('db_table_comment') ?? scope.doc,
      synonyms: [scope.name, option('verbose_name') ?? scope.name],
      columns: [],
      primaryKey: [],
    };
    this.#tables.set(scope, table);
    this.#schema.tables.push(table);

    for (const each of line.toReversed()) {
      for (const base of each.bases.filter((name) => !classNamed(name, each, this.#classes))) {
        const fields = inherited.get(lastName(base));
        if (!fields)
          this.#schema.skipped.push(`Any fields that ${scope.name} takes from ${base} are left out.`);
        for (const [name, type] of Object.entries(fields ?? {})) putColumn(table, { name, type });
      }
      for (const field of ownFields(each)) this.#addField(field, scope, table);
    }
    const composite = assigned(scope, 'pk')?.items.map(
      ({ text }) => columnOf(table, text)?.name ?? `${text}_id`,
    );
    if (composite) table.primaryKey = composite;
    if (table.primaryKey.length > 0) return;
    const key = parent ? `${parent.name.toLowerCase()}_ptr_id` : 'id';
    table.primaryKey = [key];
    if (!columnOf(table, key)) table.columns.unshift({ name: key, type: 'bigint', required: true });
    if (parent) this.#relations.push(() => this.#addKey(table, key, this.#tables.get(parent)!));
  }

  #addField(field: Field, model: Scope, table: SourceTable): void {
    const { named, items, text: kind } = field.call;
    const relate = (add: (target: Scope) => void): void =>
      void this.#relations.push(() =>
        orSkip(this.#schema, `The key ${model.name}.${field.name}`, () => add(this.#target(field, model))),
      );
    if (kind.endsWith('ManyToManyField')) {
      if (!named.has('through')) relate((target) => this.#addLinkTable(field, model, target));
      return;
    }
    const isKey = relation.test(kind);
    const name = asText(named.get('db_column')) ?? (isKey ? `${field.name}_id` : field.name);
    const label = asText(named.get('verbose_name')) ?? (isKey ? undefined : asText(items[0]));
    putColumn(table, {
      name,
      type: types.find(([ending]) => kind.endsWith(ending))?.[1],
      required: !isTrue(named.get('null')),
      unique: isTrue(named.get('unique')) || kind.endsWith('OneToOneField'),
      description: asText(named.get('db_comment')) ?? asText(named.get('help_text')),
      synonyms: label ? [label] : [],
      values: this.#choices(field),
    });
    if (isTrue(named.get('primary_key')) || isTrue(named.get('parent_link'))) table.primaryKey = [name];
    if (isKey)
      relate((target) => this.#addKey(table, name, this.#tables.get(target)!, asText(named.get('to_field'))));
  }

  #target({ call }: Field, model: Scope): Scope {
    const written = (call.named.get('to') ?? call.items[0])?.text ?? '';
    if (written === 'self') return model;
    const stored = [...this.#tables.keys()];
    const isUser = (each: Scope): boolean =>
      [each, ...ancestorsOf(each, this.#classes)].some(({ bases }) =>
        bases.some((base) => /Abstract(Base)?User$/.test(base)),
      );
    if (/AUTH_USER_MODEL|get_user_model/.test(written))
      return stored.find(isUser) ?? unsupported('the user model is not among these files');
    const [name = '', app = appOf(model)] = written.split('.').reverse();
    const named = stored.filter((each) => each.name.toLowerCase() === name.toLowerCase());
    return (
      named.find((each) => appOf(each) === app) ??
      named[0] ??
      unsupported(`${written} is not among these files`)
    );
  }

  #addKey(table: SourceTable, name: string, parent: SourceTable, field?: string): void {
    const columns = field ? [field] : parent.primaryKey;
    putColumn(table, { name, type: columnOf(parent, columns[0] ?? '')?.type });
    this.#schema.joins.push({ from: { table, columns: [name] }, to: { table: parent, columns } });
  }

  #addLinkTable({ name, call }: Field, model: Scope, target: Scope): void {
    const own = this.#tables.get(model)!;
    const table: SourceTable = {
      name: asText(call.named.get('db_table')) ?? `${own.name}_${name}`,
      lacksPrefix: own.lacksPrefix,
      columns: [{ name: 'id', type: 'bigint', required: true }],
      primaryKey: ['id'],
    };
    this.#schema.tables.push(table);
    const [from, to] = model.name === target.name ? ['from_', 'to_'] : ['', ''];
    this.#addKey(table, `${from}${model.name.toLowerCase()}_id`, own);
    this.#addKey(table, `${to}${target.name.toLowerCase()}_id`, this.#tables.get(target)!);
  }

  /** Only when every choice is a text that the file spells out. */
  #choices({ call, owner }: Field): string[] | undefined {
    const module = this.#modules.find(({ path }) => path === owner.path);
    const looked = (value: Value | undefined): Value | undefined =>
      value?.kind === 'name' ? (assigned(owner, value.text) ?? assigned(module, value.text)) : value;
    const given = call.named.get('choices');
    const className = given?.text.replace(/\.choices$/, '');
    const members = [...owner.classes, ...this.#classes].find(({ name }) => name === className)?.assignments;
    const choices = members?.map(({ value }) => value) ?? looked(given)?.items ?? [];
    const values = choices.map((choice) =>
      asText(looked(choice?.kind === 'list' ? choice.items[0] : choice)),
    );
    return values.length > 0 && values.every((value) => value !== undefined) ? values : undefined;
  }
}

export const read: Importer = (files, schema) => {
  new Models(
    files.map((file) => readModule(file, schema)),
    schema,
  ).read();
};
