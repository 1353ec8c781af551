/** Reads a project's YAML files. What is wrong in one is reported with its line. */
import { isMap, isNode, isScalar, LineCounter, parseDocument, stringify, visit } from 'yaml';
import type { z } from 'zod';

export class ProjectError extends Error {
  override readonly name = 'ProjectError';

  constructor(path: string, line: number, problem: string) {
    super(`${path}, line ${line}: ${problem}`);
  }
}

export interface YamlFile<Value> {
  readonly value: Value;
  /** The line of the part at these keys, or of the nearest part around it. */
  lineOf(...keys: readonly PropertyKey[]): number;
}

export function readYaml<Value>(path: string, text: string, schema: z.ZodType<Value>): YamlFile<Value> {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true });
  const [syntax] = document.errors;
  if (syntax) throw new ProjectError(path, lineCounter.linePos(syntax.pos[0]).line, `${syntax.message}.`);

  function lineOf(...keys: readonly PropertyKey[]): number {
    // A block's value starts on the line after its key.
    const parent = document.getIn(keys.slice(0, -1), true);
    const pair = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && key.value === keys.at(-1))
      : undefined;
    const node = pair?.key ?? document.getIn(keys, true);
    if (isNode(node) && node.range) return lineCounter.linePos(node.range[0]).line;
    return keys.length > 0 ? lineOf(...keys.slice(0, -1)) : 1;
  }

  let plain: unknown;
  try {
    plain = document.toJS();
  } catch (error) {
    // An alias that names nothing, or aliases that would expand without end.
    let start: number | undefined;
    visit(document, {
      Alias: (_, alias) => void (start ??= alias.resolve(document) ? undefined : alias.range?.[0]),
    });
    throw new ProjectError(path, lineCounter.linePos(start ?? 0).line, `${(error as Error).message}.`);
  }
  const checked = schema.safeParse(plain, {
    error: ({ input }) => (input === undefined ? 'This is missing' : undefined),
  });
  if (checked.success) return { value: checked.data, lineOf };
  const issue = checked.error.issues[0]!;
  const keys = issue.code === 'unrecognized_keys' ? [...issue.path, issue.keys[0]!] : issue.path;
  const field = issue.path.findLast((key) => typeof key === 'string');
  throw new ProjectError(path, lineOf(...keys), `${field ? `${field}: ` : ''}${issue.message}.`);
}

/** Long lines are not folded, so that a changed word is a changed line. */
export function writeYaml(value: unknown): string {
  return stringify(value, { lineWidth: 0, aliasDuplicateObjects: false, version: '1.1', directives: false });
}
