/** Cuts Query's notation into tokens, and reads them in order. */
import { fail } from '../../sql/plan/fault.ts';

const pattern =
  /\s*(?:(?<text>"(?:[^"\\]|\\.)*")|(?<name>\[(?:[^\]]|\]\])*\])|(?<words>\{[^}]*\})|(?<dates>@\d(?:[\w:-]|\.\.)*)|(?<number>\d+(?:\.\d+)?(?:e[-+]?\d+)?(?![\p{L}\p{N}_]))|(?<word>[\p{L}\p{N}_]+)|(?<mark>->|<>|!=|<=|>=|\S))/uy;
const mostTokens = 2000;

export interface Token {
  readonly kind: 'text' | 'name' | 'words' | 'dates' | 'number' | 'word' | 'mark' | 'end';
  readonly text: string;
}

export class Tokens {
  readonly #all: Token[] = [];
  #at = 0;

  constructor(source: string) {
    pattern.lastIndex = 0;
    for (let match; (match = pattern.exec(source));) {
      const [kind, text] = Object.entries(match.groups!).find(([, found]) => found !== undefined)!;
      this.#all.push({ kind: kind as Token['kind'], text });
      if (this.#all.length > mostTokens) fail('syntax', `The query has more than ${mostTokens} parts.`);
    }
  }

  peek(ahead = 0): Token {
    return this.#all[this.#at + ahead] ?? { kind: 'end', text: '' };
  }

  next(): Token {
    const token = this.peek();
    this.#at++;
    return token;
  }

  take<Text extends string>(...texts: readonly Text[]): Text | undefined {
    const found = texts.find((text) => text === this.peek().text);
    if (found) this.#at++;
    return found;
  }

  expect<Text extends string>(...texts: readonly Text[]): Text {
    return this.take(...texts) ?? this.unexpected(texts.map((text) => `"${text}"`).join(' or '));
  }

  unexpected(wanted: string): never {
    return fail('syntax', `Expected ${wanted}, and found ${this.peek().text || 'the end'}.`);
  }

  number(): number {
    const sign = this.take('-') ? -1 : 1;
    return this.peek().kind === 'number' ? sign * Number(this.next().text) : this.unexpected('a number');
  }

  text(): string {
    if (this.peek().kind !== 'text') this.unexpected('a text in double quotes');
    try {
      return JSON.parse(this.next().text) as string;
    } catch {
      return fail('syntax', 'A text is written as in JSON.');
    }
  }

  name(): string {
    const { kind, text } = this.peek();
    if (kind !== 'name' && kind !== 'word') this.unexpected('a name');
    this.#at++;
    return kind === 'name' ? text.slice(1, -1).replaceAll(']]', ']') : text;
  }

  list<Item>(item: () => Item): Item[] {
    const items = [item()];
    while (this.take(',')) items.push(item());
    return items;
  }
}
