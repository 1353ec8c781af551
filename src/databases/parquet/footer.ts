/**
 * Reads a Parquet footer, and gives the file a new one for parquet-wasm to read.
 * That library drops the months of an INTERVAL, overflows an INT96 after the year 2262, and takes a dot in a column's
 * name for a path. So the new footer calls those types plain bytes, which we decode, and gives columns plain names.
 */
import * as arrow from '@uwdata/flechette';
import { parquetMetadataAsync, parquetSchema } from 'hyparquet';
import type { ColumnMetaData, ConvertedType, FileMetaData, SchemaElement } from 'hyparquet';
import { ByteWriter } from 'hyparquet-writer';
import { writeMetadata } from 'hyparquet-writer/src/metadata.js';
import { toStream } from '../duckdb/connection.ts';

/** The types that we do not leave to parquet-wasm and DuckDB alone. `unsupported` cannot be read exactly. */
export type Special = 'int96' | 'interval' | 'uuid' | 'text' | 'unsupported';

export interface FooterColumn {
  readonly name: string;
  /** Its name in the new footer. */
  readonly key: string;
  readonly special?: Special;
  /** Of the place whose instants it holds. Parquet has no room for it, so writers keep it in an Arrow schema. */
  readonly timeZone?: string | null;
  /** Of a flat column: its physical type, and then the unit of a timestamp. */
  readonly layout?: string;
}

/** Where a row group keeps a flat column. */
export interface Chunk {
  readonly start: number;
  readonly end: number;
  readonly codec: string;
  readonly isOptional: boolean;
}

export interface RowGroup {
  readonly rows: number;
  readonly bytes: number;
  /** By the columns' keys. */
  readonly chunks: ReadonlyMap<string, Chunk>;
}

export interface Footer {
  readonly blob: Blob;
  readonly columns: readonly FooterColumn[];
  readonly rowGroups: readonly RowGroup[];
  /** Equal for files that have the same columns and types. */
  readonly signature: string;
  /** The file as if it held only this text column, to be read as dictionaries and their keys. */
  asDictionary(column: FooterColumn): Blob;
  /** The file as if it held only the start of one row group, whose chunks end where `ends` say, by their keys. */
  cutTo(group: number, ends: ReadonlyMap<string, number>): Blob;
}

type Tree = ReturnType<typeof parquetSchema>;

const magic = 0x31524150;

function holdsInterval({ element, children }: Tree): boolean {
  return element.converted_type === 'INTERVAL' || children.some(holdsInterval);
}

function isPlain({ element, children }: Tree): boolean {
  return children.length === 0 && element.repetition_type !== 'REPEATED';
}

function specialOf(tree: Tree): Special | undefined {
  if (holdsInterval(tree)) return isPlain(tree) ? 'interval' : 'unsupported';
  if (!isPlain(tree)) return undefined;
  if (tree.element.type === 'INT96') return 'int96';
  if (tree.element.converted_type === 'UTF8' || tree.element.logical_type?.type === 'STRING') return 'text';
  return tree.element.logical_type?.type === 'UUID' ? 'uuid' : undefined;
}

function layoutOf(tree: Tree): string | undefined {
  const { type, logical_type: logical, converted_type: converted } = tree.element;
  const unit = logical?.type === 'TIMESTAMP' ? logical.unit : /^TIMESTAMP_(.+)/.exec(converted ?? '')?.[1];
  return isPlain(tree) ? [type, unit].join(' ').trim() : undefined;
}

function startOf(chunk: ColumnMetaData): number {
  return Number(chunk.dictionary_page_offset || chunk.data_page_offset);
}

function chunksOf(
  group: FileMetaData['row_groups'][number],
  leaves: readonly SchemaElement[],
  columns: ReadonlyMap<SchemaElement, FooterColumn>,
): Map<string, Chunk> {
  const chunks = new Map<string, Chunk>();
  for (const [index, leaf] of leaves.entries()) {
    const [column, chunk] = [columns.get(leaf), group.columns[index]?.meta_data];
    if (!column?.layout || !chunk) continue;
    const start = startOf(chunk);
    const end = start + Number(chunk.total_compressed_size);
    chunks.set(column.key, {
      start,
      end,
      codec: chunk.codec,
      isOptional: leaf.repetition_type !== 'REQUIRED',
    });
  }
  return chunks;
}

function leavesOf({ schema }: FileMetaData): SchemaElement[] {
  return schema.filter(({ num_children }) => !num_children);
}

function rewriteElement(element: SchemaElement, column?: FooterColumn): SchemaElement {
  const { key: name = element.name, special } = column ?? {};
  if (special === 'int96' || special === 'interval') {
    return { name, repetition_type: element.repetition_type, type: 'FIXED_LEN_BYTE_ARRAY', type_length: 12 };
  }
  const { logical_type: logical, ...rest } = element;
  if (logical?.type !== 'INTEGER') return { ...element, name };
  // The writer doubles an INTEGER's width, so it is given in the older way.
  return {
    ...rest,
    name,
    converted_type: `${logical.isSigned ? '' : 'U'}INT_${logical.bitWidth}` as ConvertedType,
  };
}

/** Only what locates the chunk: its pages say how they are encoded. */
function rewriteChunk(chunk: ColumnMetaData, column?: FooterColumn): ColumnMetaData {
  const [name = '', ...rest] = chunk.path_in_schema;
  return {
    type: column?.special === 'int96' ? 'FIXED_LEN_BYTE_ARRAY' : chunk.type,
    encodings: ['PLAIN'],
    path_in_schema: [column?.key ?? name, ...rest],
    codec: chunk.codec,
    num_values: chunk.num_values,
    total_uncompressed_size: chunk.total_uncompressed_size,
    total_compressed_size: chunk.total_compressed_size,
    data_page_offset: chunk.data_page_offset,
    // Some writers put 0 for "none".
    dictionary_page_offset: chunk.dictionary_page_offset || undefined,
  };
}

function rewrite(
  metadata: FileMetaData,
  columns: ReadonlyMap<SchemaElement, FooterColumn>,
  hints?: FileMetaData['key_value_metadata'],
): Uint8Array<ArrayBuffer> {
  const byName = new Map([...columns.values()].map((column) => [column.name, column]));
  const writer = new ByteWriter();
  writeMetadata(writer, {
    ...metadata,
    // Some writers leave the total at 0.
    num_rows: metadata.row_groups.reduce((sum, group) => sum + group.num_rows, 0n),
    // Without the writer's Arrow schema, every string is plain UTF-8 whichever tool wrote it.
    key_value_metadata: hints,
    schema: metadata.schema.map((element) => rewriteElement(element, columns.get(element))),
    row_groups: metadata.row_groups.map(({ num_rows, total_byte_size, columns: chunks }) => ({
      num_rows,
      total_byte_size,
      columns: chunks.map(({ file_offset, meta_data: chunk }) => ({
        file_offset,
        meta_data: chunk && rewriteChunk(chunk, byName.get(chunk.path_in_schema[0]!)),
      })),
    })),
  });
  writer.appendUint32(magic);
  return new Uint8Array(writer.getBuffer());
}

function dictionaryFooter(
  metadata: FileMetaData,
  element: SchemaElement,
  column: FooterColumn,
): Uint8Array<ArrayBuffer> {
  const leaf = leavesOf(metadata).indexOf(element);
  const alone = {
    ...metadata,
    schema: [{ ...metadata.schema[0]!, num_children: 1 }, element],
    row_groups: metadata.row_groups.map((group) => ({ ...group, columns: [group.columns[leaf]!] })),
  };
  const type = arrow.dictionary(arrow.utf8());
  const schema = toStream(arrow.tableFromColumns({ [column.key]: arrow.columnFromArray([], type) }));
  const hint = { key: 'ARROW:schema', value: btoa(String.fromCharCode(...schema)) };
  return rewrite(alone, new Map([[element, column]]), [hint]);
}

function timeZonesIn({
  schema: elements,
  key_value_metadata: hints,
}: FileMetaData): Map<string, string | null> {
  const schema = hints?.find(({ key }) => key === 'ARROW:schema')?.value;
  const hasInstants = elements.some(
    ({ logical_type: type }) => type?.type === 'TIMESTAMP' && type.isAdjustedToUTC,
  );
  if (!schema || !hasInstants) return new Map();
  const { fields } = arrow.tableFromIPC(Uint8Array.from(atob(schema), (byte) => byte.charCodeAt(0))).schema;
  return new Map(
    fields.map(({ name, type }) => [name, type.typeId === arrow.Type.Timestamp ? type.timezone : null]),
  );
}

export async function readFooter(blob: Blob): Promise<Footer> {
  const slice = (start: number, end?: number): Promise<ArrayBuffer> => blob.slice(start, end).arrayBuffer();
  const metadata = await parquetMetadataAsync({ byteLength: blob.size, slice });
  const zones = timeZonesIn(metadata);
  const columns = new Map(
    parquetSchema(metadata).children.map((tree, index): [SchemaElement, FooterColumn] => {
      // Old writers mark a list by a child that is named after it, so a nested column keeps its name.
      const key = tree.children.length === 0 ? `asktab ${index}` : tree.element.name;
      const { name } = tree.element;
      return [
        tree.element,
        { name, key, special: specialOf(tree), timeZone: zones.get(name), layout: layoutOf(tree) },
      ];
    }),
  );
  const leaves = leavesOf(metadata);
  const types = metadata.schema.slice(1).map(({ field_id, repetition_type, ...element }) => element);
  return {
    // The writer cannot write an empty list, and with no rows there is nothing to misread.
    blob: metadata.row_groups.length === 0 ? blob : new Blob([blob, rewrite(metadata, columns)]),
    columns: [...columns.values()],
    rowGroups: metadata.row_groups.map((group) => ({
      rows: Number(group.num_rows),
      bytes: group.columns.reduce((sum, column) => sum + Number(column.meta_data?.total_compressed_size), 0),
      chunks: chunksOf(group, leaves, columns),
    })),
    signature: JSON.stringify(types),
    cutTo(index, ends) {
      const group = metadata.row_groups[index]!;
      const cut = group.columns.map((whole, leaf) => {
        const end = ends.get(columns.get(leaves[leaf]!)?.key ?? '');
        if (end === undefined) return whole;
        const chunk = whole.meta_data!;
        return { ...whole, meta_data: { ...chunk, total_compressed_size: BigInt(end - startOf(chunk)) } };
      });
      return new Blob([blob, rewrite({ ...metadata, row_groups: [{ ...group, columns: cut }] }, columns)]);
    },
    asDictionary(column) {
      const [element] = [...columns].find(([, other]) => other.key === column.key)!;
      return new Blob([blob, dictionaryFooter(metadata, element, column)]);
    },
  };
}
