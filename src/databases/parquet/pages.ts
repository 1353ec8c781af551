/**
 * Reads the pages of a flat column in the forms that most writers give them, several times as fast as parquet-wasm.
 * Whatever else it meets, damage included, it throws at, and the column is then left to that library.
 */
import { decompress as unZstd } from 'fzstd';
import { deserializeTCompactProtocol } from 'hyparquet/src/thrift.js';
import type { Chunk, Footer, FooterColumn } from './footer.ts';
import { areAllPresent, lookUpRuns, slackBytes, type Numbers } from './runs.ts';
import { unSnappy } from './snappy.ts';

/** The arrays of a page are good until the next is read. */
export interface DataPage {
  readonly isDictionary: false;
  /** In the whole table. */
  readonly firstRow: number;
  readonly rows: number;
  /** Of the values that are not NULL. */
  readonly count: number;
  /** The values, unless the page holds keys into the last dictionary. */
  readonly plain: Uint8Array | undefined;
  /** Puts what `known` has for each key at the start of `into`. */
  lookUp(known: Numbers, into: Numbers): void;
  /** 0 for each row that is NULL. Undefined if none is. */
  readonly present: Uint8Array | undefined;
}

export type Page =
  DataPage | { readonly isDictionary: true; readonly count: number; readonly plain: Uint8Array };

const pageTypes = { data: 0, dictionary: 2, dataV2: 3 };
const encodings = { plain: 0, plainDictionary: 2, runs: 3, dictionary: 8 };
const zeroAndOne = Uint8Array.of(0, 1);
const chunksAhead = 2;
const mostHeaderBytes = 2 ** 12;
/** A read costs more than it would save of a smaller chunk. */
const fewestBytesToCut = 2 ** 18;
/** A page is usually 1 MB. A damaged header must not claim all memory. */
const mostPageBytes = 2 ** 28;
/** How far back `fzstd` can refer. */
const farthestInZstd = 2 ** 25;

/** Thrift's fields, by their numbers. */
type Header = Partial<Record<`field_${number}`, number>>;
type Inflate = (from: Uint8Array, to: Uint8Array) => void;

function copy(from: Uint8Array, to: Uint8Array): void {
  demand(from.length === to.length);
  to.set(from);
}

const codecs: Readonly<Record<string, Inflate>> = {
  UNCOMPRESSED: copy,
  SNAPPY: unSnappy,
  ZSTD(from, to) {
    demand(to.length <= farthestInZstd);
    copy(unZstd(from), to);
  },
};

export function demand(isUsual: boolean): asserts isUsual {
  if (!isUsual) throw new Error('This is not a usual page.');
}

function countOnes(bits: Uint8Array): number {
  let count = 0;
  for (let index = 0; index < bits.length; index++) count += bits[index]!;
  return count;
}

/** Memory that every page reuses, since fresh memory costs as much as the decoding. */
class Scratch {
  #buffer = new ArrayBuffer(0);

  bytes(length: number): Uint8Array {
    demand(length >= 0 && length <= mostPageBytes);
    if (length + slackBytes > this.#buffer.byteLength) this.#buffer = new ArrayBuffer(length + slackBytes);
    return new Uint8Array(this.#buffer, 0, length);
  }
}

class PageReader {
  readonly #body = new Scratch();
  readonly #levels = new Scratch();
  #row = 0;

  *pagesOf(bytes: Uint8Array, { codec, isOptional }: Chunk, rows: number): Generator<Page> {
    const reader = { view: new DataView(bytes.buffer), offset: 0 };
    let hasDictionary = false;
    for (const end = this.#row + rows; this.#row < end;) {
      const header = deserializeTCompactProtocol(reader);
      const { field_1: type, field_2: size, field_3: storedSize } = header;
      demand(storedSize >= 0 && reader.offset + storedSize <= bytes.length);
      const stored = bytes.subarray(reader.offset, (reader.offset += storedSize));
      const body = this.#body.bytes(size);
      if (type === pageTypes.dictionary) {
        const { field_1: count, field_2: encoding } = header.field_7;
        demand(count >= 0 && (encoding === encodings.plain || encoding === encodings.plainDictionary));
        codecs[codec]!(stored, body);
        hasDictionary = true;
        yield { isDictionary: true, count, plain: body };
        continue;
      }
      demand(type === pageTypes.data || type === pageTypes.dataV2);
      const page =
        type === pageTypes.data
          ? this.#firstVersion(header.field_5, stored, body, codecs[codec]!, isOptional)
          : this.#secondVersion(header.field_8, stored, body, codecs[codec]!, isOptional);
      demand(this.#row <= end && (hasDictionary || page.plain !== undefined));
      yield page;
    }
  }

  #firstVersion(header: Header, stored: Uint8Array, body: Uint8Array, inflate: Inflate, isOptional: boolean) {
    const { field_1: rows, field_2: encoding, field_3: levelEncoding } = header;
    inflate(stored, body);
    if (!isOptional) return this.#dataPage(rows!, encoding!, undefined, body);
    const valuesAt = 4 + new DataView(body.buffer).getUint32(0, true);
    demand(levelEncoding === encodings.runs && valuesAt <= body.length);
    return this.#dataPage(rows!, encoding!, body.subarray(4, valuesAt), body.subarray(valuesAt));
  }

  /** Its levels are never compressed. */
  #secondVersion(
    header: Header,
    stored: Uint8Array,
    body: Uint8Array,
    inflate: Inflate,
    isOptional: boolean,
  ) {
    const { field_1: rows, field_4: encoding, field_5: valuesAt = -1, field_6: repetitionBytes } = header;
    demand(repetitionBytes === 0 && valuesAt >= 0 && valuesAt <= body.length);
    const [levels, values] = [body.subarray(0, valuesAt), body.subarray(valuesAt)];
    copy(stored.subarray(0, valuesAt), levels);
    if (values.length > 0) ((header.field_7 ?? true) ? inflate : copy)(stored.subarray(valuesAt), values);
    return this.#dataPage(rows!, encoding!, isOptional ? levels : undefined, values);
  }

  #dataPage(rows: number, encoding: number, levels: Uint8Array | undefined, values: Uint8Array): DataPage {
    demand(rows >= 0);
    const present = levels && !areAllPresent(levels, rows) ? this.#levels.bytes(rows) : undefined;
    if (present) lookUpRuns(levels!, 1, zeroAndOne, present);
    const count = present ? countOnes(present) : rows;
    const isPlain = encoding === encodings.plain || count === 0;
    demand(isPlain || encoding === encodings.dictionary || encoding === encodings.plainDictionary);
    this.#row += rows;
    return {
      isDictionary: false,
      firstRow: this.#row - rows,
      rows,
      count,
      plain: isPlain ? values : undefined,
      lookUp: (known, into) => lookUpRuns(values.subarray(1), values[0]!, known, into.subarray(0, count)),
      present: count < rows ? present : undefined,
    };
  }
}

/**
 * Gives `take` each page, and yields the share done after each row group. Returns false if the column is not of the
 * usual kind, or if `take` throws.
 */
export async function* readPages(
  parts: readonly Footer[],
  column: FooterColumn,
  take: (page: Page) => void,
): AsyncGenerator<number, boolean> {
  const groups = parts.flatMap(({ blob, rowGroups }) =>
    rowGroups.flatMap(({ rows, chunks }) =>
      rows > 0 ? [{ blob, rows, chunk: chunks.get(column.key) }] : [],
    ),
  );
  if (!groups.every(({ chunk }) => chunk && Object.hasOwn(codecs, chunk.codec))) return false;
  const fetch = ({ blob, chunk }: (typeof groups)[number]): Promise<ArrayBuffer | undefined> =>
    blob
      .slice(chunk!.start, chunk!.end)
      .arrayBuffer()
      .catch(() => undefined);
  const ahead = groups.slice(0, chunksAhead).map(fetch);
  const reader = new PageReader();
  for (const [index, { rows, chunk }] of groups.entries()) {
    const bytes = await ahead.shift();
    if (!bytes) return false;
    ahead.push(...groups.slice(index + chunksAhead, index + chunksAhead + 1).map(fetch));
    try {
      for (const page of reader.pagesOf(new Uint8Array(bytes), chunk!, rows)) take(page);
    } catch {
      return false;
    }
    yield (index + 1) / groups.length;
  }
  return true;
}

/** Where the pages end that hold the first `rows` rows of a chunk. */
export async function endOfRows(blob: Blob, { start, end }: Chunk, rows: number): Promise<number> {
  let at = start;
  try {
    for (let left = rows; left > 0;) {
      if (end - at < fewestBytesToCut) return end;
      const reader = {
        view: new DataView(await blob.slice(at, at + mostHeaderBytes).arrayBuffer()),
        offset: 0,
      };
      const { field_3: storedSize, field_5: first, field_8: second } = deserializeTCompactProtocol(reader);
      demand(storedSize > 0);
      at += reader.offset + storedSize;
      left -= (first ?? second)?.field_1 ?? 0;
    }
  } catch {
    return end;
  }
  return Math.min(at, end);
}
