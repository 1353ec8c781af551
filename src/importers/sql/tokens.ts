/**
 * Splits a SQL script into statements of tokens. A full parser rejects a whole table for one option that it does not
 * know, and real dumps are full of those; names, types and keys need no more than tokens.
 */
export interface Token {
  readonly kind: 'word' | 'name' | 'text' | 'mark' | 'group';
  /** Without its quotes. */
  readonly text: string;
  /** What stands between a group's parentheses. */
  readonly inside: Token[];
}

export interface ScriptStatement {
  readonly tokens: readonly Token[];
  readonly offset: number;
  readonly isClosed: boolean;
}

const common = {
  name: /"(?:[^"]|"")*"|`(?:[^`]|``)*`|(?<![\w\]])\[[^\]\n\d][^\]\n]*\]/,
  word: /[\p{L}\p{N}_][\p{L}\p{N}_$]*/u,
};

function tokenPattern(isMysql: boolean): RegExp {
  // mysqldump wraps whole statements, views among them, in comments that name a version.
  const blank = isMysql
    ? /\s+|(?:--|#).*|\/\*!\d*|\*\/|\/\*[^]*?(?:\*\/|$)/
    : /\s+|--.*|\/\*[^]*?(?:\*\/|$)|\\.*/;
  const text = isMysql
    ? /'[^'\\]*(?:(?:\\[^]|'')[^'\\]*)*'/
    : /[Ee]'[^'\\]*(?:(?:\\[^]|'')[^'\\]*)*'|'[^']*(?:''[^']*)*'|(?<tag>\$\w*\$)[^]*?(?:\k<tag>|$)/;
  const kinds = Object.entries({ blank, text, ...common }).map(
    ([kind, { source }]) => `(?<${kind}>${source})`,
  );
  return new RegExp(`${kinds.join('|')}|[^]`, 'uy');
}

function unquoted(written: string, isMysql: boolean): string {
  if (written.startsWith('$')) return written.replace(/^\$\w*\$|\$\w*\$$/g, '');
  const hasEscapes = /^e/i.test(written) || (isMysql && written.startsWith("'"));
  const mark = written.at(-1)!;
  const body = written
    .replace(/^e?./i, '')
    .slice(0, -1)
    .replaceAll(mark + mark, mark);
  return hasEscapes ? body.replace(/\\([^])/g, (_, next: string) => (/[nrt]/.test(next) ? ' ' : next)) : body;
}

/** Where a statement would start, these lines are for the client and not SQL. */
const delimiterLine = /DELIMITER[ \t]+(\S+)/iy;
const batchLine = /(?<=^[ \t]*)(?:GO|\/)[ \t]*$/imy;
const mostDepth = 200;

export function* statementsOf(script: string, isMysql: boolean): Generator<ScriptStatement> {
  const pattern = tokenPattern(isMysql);
  const matchAt = (line: RegExp, at: number): RegExpExecArray | null => {
    line.lastIndex = at;
    return line.exec(script);
  };
  let [delimiter, offset, at] = [';', 0, 0];
  let open: Token[][] = [[]];
  while (at < script.length) {
    const tokens = open[0]!;
    const changed = tokens.length === 0 && matchAt(delimiterLine, at);
    const ending = script.startsWith(delimiter, at)
      ? delimiter
      : open.length === 1 && matchAt(batchLine, at)?.[0];
    if (changed) {
      [delimiter, at] = [changed[1]!, at + changed[0].length];
    } else if (ending) {
      if (tokens.length > 0) yield { tokens, offset, isClosed: open.length === 1 };
      at += ending.length;
      if (isWord(tokens[0], 'copy') && tokens.some((token) => isWord(token, 'stdin'))) {
        const end = script.indexOf('\n\\.', at);
        at = end < 0 ? script.length : end + 3;
      }
      open = [[]];
    } else {
      const { 0: written, groups = {} } = matchAt(pattern, at)!;
      if (tokens.length === 0) offset = at;
      at += written.length;
      // Rows can be most of a dump, and are not kept.
      if (groups.blank || isWord(tokens[0], 'insert')) continue;
      const kind = (['text', 'name', 'word'] as const).find((each) => groups[each]) ?? 'mark';
      const text = kind === 'text' || kind === 'name' ? unquoted(written, isMysql) : written;
      const token: Token = { kind: written === '(' ? 'group' : kind, text, inside: [] };
      if (written === ')' && open.length > 1) open.pop();
      else open.at(-1)!.push(token);
      if (token.kind === 'group' && open.length < mostDepth) open.push(token.inside);
    }
  }
  if (open[0]!.length > 0) yield { tokens: open[0]!, offset, isClosed: open.length === 1 };
}

export function isWord(token: Token | undefined, ...words: readonly string[]): boolean {
  return token?.kind === 'word' && words.includes(token.text.toLowerCase());
}

export function isMark(token: Token | undefined, mark: string): boolean {
  return token?.kind === 'mark' && token.text === mark;
}

export function splitAtCommas(tokens: readonly Token[]): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (isMark(token, ',')) parts.push([]);
    else parts.at(-1)!.push(token);
  }
  return parts.filter((part) => part.length > 0);
}

export function textOf(tokens: readonly Token[]): string {
  const texts = tokens.map(({ kind, text, inside }) =>
    kind === 'group' ? `(${textOf(inside)})` : kind === 'text' ? `'${text}'` : text,
  );
  return texts.join(' ').replace(/ (?=[(,.[\]])|(?<=[,.]) /g, '');
}

/** Reads a statement from left to right. */
export class Cursor {
  readonly #tokens: readonly Token[];
  #at = 0;

  constructor(tokens: readonly Token[]) {
    this.#tokens = tokens;
  }

  get next(): Token | undefined {
    return this.#tokens[this.#at];
  }

  get rest(): Token[] {
    return this.#tokens.slice(this.#at);
  }

  advance(): Token | undefined {
    return this.#tokens[this.#at++];
  }

  /** Passes over these words, if they all come next. */
  take(phrase: string): boolean {
    const words = phrase.split(' ');
    const found = words.every((word, index) => isWord(this.#tokens[this.#at + index], word));
    if (found) this.#at += words.length;
    return found;
  }

  /** Moves to just after these words, if they come anywhere later. */
  seek(phrase: string): boolean {
    const start = this.#at;
    for (; this.next; this.#at++) if (this.take(phrase)) return true;
    this.#at = start;
    return false;
  }

  /** A name, with those that qualify it. */
  path(): string[] {
    const parts = [this.advance()?.text ?? ''];
    while (isMark(this.next, '.') && this.advance()) parts.push(this.advance()?.text ?? '');
    return parts;
  }

  /** The items of the parentheses that come next, if any do. */
  list(): Token[][] | undefined {
    return this.next?.kind === 'group' ? splitAtCommas(this.advance()!.inside) : undefined;
  }

  names(): string[] {
    return (this.list() ?? []).map(([first]) => first!.text);
  }
}
