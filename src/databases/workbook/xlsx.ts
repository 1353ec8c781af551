/**
 * Reads an .xlsx workbook as a stream. SheetJS holds a sheet's XML as one string, which a million rows outgrow, and
 * then leaves the sheet out without a word.
 */
import { utils } from '@e965/xlsx';
import { limits } from '../../engine/limits.ts';
import { FileError } from '../source.ts';
import { builtInFormat, numberFormat, type NumberFormat } from './formats.ts';
import { Sheet } from './sheet.ts';
import { cellListener } from './xlsx-cells.ts';
import { elementsIn, isTrue, readXml, RichText } from './xml.ts';
import { entriesOf, type Entry } from './zip.ts';

interface Link {
  readonly id?: string;
  readonly type: string;
  readonly path: string;
}

function linksOf(entries: ReadonlyMap<string, Entry>, path: string): Link[] {
  const links = elementsIn(entries.get(path.replace(/[^/]*$/, '_rels/$&.rels')), 'Relationship');
  return links.flatMap(({ Id: id, Type = '', Target = '', TargetMode }) => {
    if (TargetMode === 'External') return [];
    const { pathname } = new URL(Target, `file:///${path}`);
    return { id, type: Type.replace(/^.*\//, ''), path: decodeURI(pathname).slice(1).toLowerCase() };
  });
}

function readFormats(styles: Entry | undefined, countsFrom1904: boolean): NumberFormat[] {
  const codes = new Map<number, string>();
  const ids: number[] = [];
  let section = '';
  if (styles)
    readXml(styles, {
      open(name, { numFmtId, formatCode = '' }) {
        if (/^(numFmts|cellXfs|cellStyleXfs|dxfs)$/.test(name)) section = name;
        else if (name === 'numFmt' && section === 'numFmts') codes.set(Number(numFmtId), formatCode);
        else if (name === 'xf' && section === 'cellXfs') ids.push(Number(numFmtId ?? 0));
      },
    });
  const formats = new Map([0, ...ids].map((id) => [id, codes.get(id) ?? builtInFormat(id)]));
  const readers = new Map([...formats].map(([id, code]) => [id, numberFormat(code, countsFrom1904)]));
  return (ids.length > 0 ? ids : [0]).map((id) => readers.get(id)!);
}

function readStrings(entry: Entry | undefined, onBytes: (count: number) => void): string[] {
  const strings: string[] = [];
  const item = new RichText();
  const close = (name: string, text: string): unknown =>
    name === 'si' ? strings.push(item.take()) : item.close(name, text);
  if (entry) readXml(entry, { open: (name) => item.open(name), close }, onBytes);
  return strings;
}

/** Gives nothing for an archive that holds a workbook of another kind. */
export function readXlsx(
  bytes: Uint8Array,
  file: string,
  onShare: (share: number) => void,
): Sheet[] | undefined {
  const entries = entriesOf(bytes);
  const size = [...entries.values()].reduce((sum, entry) => sum + entry.size, 0);
  if (size > limits.unpackedWorkbookBytes) {
    const [found, limit] = [size, limits.unpackedWorkbookBytes].map((each) =>
      Math.ceil(each / 2 ** 20).toLocaleString('en'),
    );
    throw new FileError(
      `${file} unpacks to ${found} MB, and the limit is ${limit} MB. Save it as CSV or Parquet.`,
    );
  }
  const path = linksOf(entries, '').find(({ type }) => type === 'officeDocument')?.path;
  if (!path?.endsWith('.xml')) return undefined;

  let done = 0;
  const onBytes = (count: number): void => {
    const percent = Math.floor((100 * done) / size);
    if (Math.floor((100 * (done += count)) / size) > percent) onShare(done / size);
  };
  const links = linksOf(entries, path);
  const partOf = (wanted: string): Entry | undefined =>
    entries.get(links.find(({ type }) => type === wanted)?.path ?? '');
  const options = elementsIn(entries.get(path), 'workbookPr', 'calcPr');
  const book = {
    formats: readFormats(
      partOf('styles'),
      options.some(({ date1904 }) => isTrue(date1904)),
    ),
    strings: readStrings(partOf('sharedStrings'), onBytes),
  };
  const isCalculated = !options.some(({ fullCalcOnLoad }) => isTrue(fullCalcOnLoad));

  return elementsIn(entries.get(path), 'sheet').map(({ name = '', state = 'visible', ...rest }) => {
    const [, id] = Object.entries(rest).find(([key]) => key.endsWith(':id')) ?? [];
    const link = links.find((each) => each.id === id);
    const entry = link && entries.get(link.path);
    if (!entry) throw new Error(`the sheet "${name}" is missing`);
    const sheet = new Sheet(file, name, state !== 'visible', isCalculated);
    readXml(entry, cellListener(sheet, book), onBytes);
    for (const table of linksOf(entries, link.path).filter(({ type }) => type === 'table')) {
      const { s: start } = utils.decode_range(elementsIn(entries.get(table.path), 'table')[0]?.ref ?? 'A1');
      sheet.corners.push({ row: start.r, column: start.c });
    }
    return sheet;
  });
}
