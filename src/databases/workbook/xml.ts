/** Reads an XML part of a workbook as it is unpacked. */
import { Parser } from 'htmlparser2';
import type { Entry } from './zip.ts';

export type Attributes = Readonly<Partial<Record<string, string>>>;

/** Elements are named without their namespace. `close` is given the text since the last element opened. */
export interface Listener {
  open?(name: string, attributes: Attributes): void;
  close?(name: string, text: string): void;
}

function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

export function readXml(entry: Entry, { open, close }: Listener, onBytes?: (count: number) => void): void {
  let text = '';
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        text = '';
        open?.(localName(name), attributes);
      },
      ontext: (piece) => (text += piece),
      onclosetag: (name) => close?.(localName(name), text),
    },
    { xmlMode: true },
  );
  const decoder = new TextDecoder();
  entry.read((piece) => {
    parser.write(decoder.decode(piece, { stream: true }));
    onBytes?.(piece.length);
  });
  parser.end();
}

/** The attributes of each element with one of these names, in a small part. */
export function elementsIn(entry: Entry | undefined, ...names: string[]): Attributes[] {
  const found: Attributes[] = [];
  if (entry)
    readXml(entry, { open: (name, attributes) => void (names.includes(name) && found.push(attributes)) });
  return found;
}

export function isTrue(value: string | undefined): boolean {
  return value === '1' || value === 'true';
}

/** Gathers the text of a string item from its runs, without the phonetic guides between them. */
export class RichText {
  #text = '';
  #before = '';

  open(name: string): void {
    if (name === 'rPh') this.#before = this.#text;
  }

  close(name: string, text: string): void {
    if (name === 't') this.#text += text;
    else if (name === 'rPh') this.#text = this.#before;
  }

  take(): string {
    const text = this.#text;
    this.#text = '';
    return ownText(text);
  }
}

/** Unescapes `_x000D_`. The copy matters too: a slice would keep alive the whole piece of XML that it came from. */
export function ownText(text: string): string {
  const copy = ` ${text}`.slice(1);
  if (!copy.includes('_x')) return copy;
  return copy.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}
