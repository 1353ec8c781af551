/** The classes and assignments of a Python file, as plain values. Nothing is evaluated. */
import { parser } from '@lezer/python';
import type { Schema, SourceFile } from '../schema.ts';

type Node = ReturnType<typeof parser.parse>['topNode'];

export interface Value {
  /** A `call` and an `index`, such as `Mapped[int]`, have a `text` too: the dotted name before the bracket. */
  readonly kind: 'text' | 'name' | 'call' | 'index' | 'list' | 'other';
  readonly text: string;
  readonly items: readonly Value[];
  /** Keyword arguments, or the entries of a dictionary. */
  readonly named: ReadonlyMap<string, Value>;
}

export interface Assignment {
  readonly name: string;
  readonly annotation?: Value;
  readonly value?: Value;
}

export interface Scope {
  readonly name: string;
  readonly path: string;
  readonly bases: readonly string[];
  readonly doc?: string;
  readonly assignments: readonly Assignment[];
  readonly classes: readonly Scope[];
  /** Of the methods that `@declared_attr` makes attributes. */
  readonly computed: readonly string[];
}

const punctuation = /^([()[\]{},:.]|Comment|BitOp)$/;
const mostDepth = 30;

function childrenOf(node: Node | null | undefined): Node[] {
  const children = [];
  for (let child = node?.firstChild; child; child = child.nextSibling) {
    if (!punctuation.test(child.name)) children.push(child);
  }
  return children;
}

function unquoted(written: string): string {
  const [, prefix = '', , body = ''] = /^(\w*)("""|'''|"|')([^]*)\2$/.exec(written) ?? [];
  return /r/i.test(prefix)
    ? body
    : body.replace(/\\([^])/g, (_, next: string) => (/[nt\n]/.test(next) ? ' ' : next));
}

function valueOf(node: Node, source: string, depth = 0): Value {
  const textOf = (part: Node | undefined): string => source.slice(part?.from ?? 0, part?.to ?? 0);
  const inner = (part: Node): Value => valueOf(part, source, depth + 1);
  const parts = depth > mostDepth ? [] : childrenOf(node);
  const blank = { kind: 'other', text: textOf(node), items: [], named: new Map<string, Value>() } as const;
  switch (node.name) {
    case 'String':
      return { ...blank, kind: 'text', text: unquoted(blank.text) };
    case 'ContinuedString':
      return { ...blank, kind: 'text', text: parts.map((part) => inner(part).text).join('') };
    case 'VariableName':
    case 'Boolean':
    case 'None':
      return { ...blank, kind: 'name' };
    case 'ParenthesizedExpression':
    case 'TypeDef':
      return parts[0] ? inner(parts[0]) : blank;
    case 'MemberExpression':
      if (parts[1]?.name === 'PropertyName') return { ...blank, kind: 'name' };
      return { ...blank, kind: 'index', text: textOf(parts[0]), items: childrenOf(parts[1]).map(inner) };
    case 'TupleExpression':
    case 'ArrayExpression':
      return { ...blank, kind: 'list', items: parts.map(inner) };
    case 'BinaryExpression':
      return { ...blank, items: parts.map(inner) };
    case 'DictionaryExpression':
      parts.forEach((part, at) => at % 2 === 1 && blank.named.set(inner(parts[at - 1]!).text, inner(part)));
      return blank;
    case 'CallExpression': {
      const given = childrenOf(parts[1]);
      const isNamed = (at: number): boolean =>
        [at - 1, at, at + 1].some((near) => given[near]?.name === 'AssignOp');
      given.forEach(
        (part, at) =>
          given[at - 1]?.name === 'AssignOp' && blank.named.set(textOf(given[at - 2]), inner(part)),
      );
      const items = given.filter((_, at) => !isNamed(at)).map(inner);
      const text = textOf(parts[0]);
      // A text that is marked for translation is still that text.
      return /^(_|\w*gettext\w*)$/.test(text) && items.length > 0
        ? items.at(-1)!
        : { ...blank, kind: 'call', text, items };
    }
    default:
      return blank;
  }
}

/** Models are also declared under an `if` or a `try`. */
function statementsOf(body: Node | null): Node[] {
  return childrenOf(body).flatMap((node) => {
    if (node.name === 'DecoratedStatement') return [node, ...node.getChildren('ClassDefinition')];
    return /^(If|Try)Statement$/.test(node.name) ? node.getChildren('Body').flatMap(statementsOf) : node;
  });
}

function scopeOf(body: Node | null, file: SourceFile, name = '', bases: readonly string[] = []): Scope {
  const statements = statementsOf(body);
  const all = (kind: string): Node[] => statements.filter((node) => node.name === kind);
  const read = (node: Node | null | undefined): Value | undefined =>
    node ? valueOf(node, file.text) : undefined;
  const doc = statements[0]?.name === 'ExpressionStatement' ? read(statements[0].firstChild) : undefined;
  return {
    name,
    path: file.path,
    bases,
    doc:
      doc?.kind === 'text'
        ? doc.text
            .trim()
            .split(/\n\s*\n/)[0]!
            .replace(/\s+/g, ' ')
        : undefined,
    assignments: all('AssignStatement').map((node) => {
      const parts = childrenOf(node);
      const at = parts.findLastIndex((part) => part.name === 'AssignOp');
      const values = at < 0 ? [] : parts.slice(at + 1).map((part) => read(part)!);
      const value =
        values.length > 1
          ? ({ kind: 'list', text: '', items: values, named: new Map() } as const)
          : values[0];
      return { name: read(parts[0])?.text ?? '', annotation: read(node.getChild('TypeDef')), value };
    }),
    classes: all('ClassDefinition').map((node) => {
      const listed = childrenOf(node.getChild('ArgList')).map((base) => read(base)!.text);
      return scopeOf(node.getChild('Body'), file, read(node.getChild('VariableName'))?.text, listed);
    }),
    computed: all('DecoratedStatement').flatMap((node) => {
      const method = node.getChild('FunctionDefinition')?.getChild('VariableName');
      return method && file.text.slice(node.from, method.from).includes('declared_attr')
        ? read(method)!.text
        : [];
    }),
  };
}

export function readModule(file: SourceFile, schema: Schema): Scope {
  const tree = parser.parse(file.text);
  let faultAt: number | undefined;
  // Only what models are made of counts: a function's body is never read.
  tree.iterate({
    enter({ type, from }) {
      if (type.isError) faultAt ??= from;
      return type.name !== 'FunctionDefinition';
    },
  });
  if (faultAt !== undefined) {
    const line = file.text.slice(0, faultAt).split('\n').length;
    schema.skipped.push(
      `${file.path}, line ${line}: this is not valid Python, so what follows may be missed.`,
    );
  }
  return scopeOf(tree.topNode, file);
}

export function lastName(dotted: string): string {
  return dotted.slice(dotted.lastIndexOf('.') + 1);
}

export function assigned(scope: Scope | undefined, name: string): Value | undefined {
  return scope?.assignments.findLast((each) => each.name === name)?.value;
}

export function asText(value: Value | undefined): string | undefined {
  return value?.kind === 'text' ? value.text : undefined;
}

export function isTrue(value: Value | undefined): boolean {
  return value?.text === 'True';
}

/** The class of this name that is nearest: the one in the same file, or else in the same folder. */
export function classNamed(name: string, from: Scope, classes: readonly Scope[]): Scope | undefined {
  const folderOf = ({ path }: Scope): string => path.replace(/[^/]*$/, '');
  const named = classes.filter((each) => each !== from && each.name === lastName(name));
  return (
    named.find(({ path }) => path === from.path) ??
    named.find((each) => folderOf(each) === folderOf(from)) ??
    named[0]
  );
}

/** The classes that it is made from, nearest first. */
export function ancestorsOf(scope: Scope, classes: readonly Scope[]): Scope[] {
  const found = new Set([scope]);
  for (const each of found) {
    for (const base of each.bases.filter((name) => !/^(models|db)\.Model$/.test(name))) {
      const parent = classNamed(base, each, classes);
      if (parent) found.add(parent);
    }
  }
  return [...found].slice(1);
}
