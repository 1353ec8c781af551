/** Finds the Parquet files that may be parts of one table, by their names. */
import { stemOf, type Input } from '../source.ts';

const codec = /\.(snappy|gz|gzip|zstd|lz4|brotli)$/i;
const uuid = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{32}/gi;
const versionMark = /[-_. ]*(?:(?<![a-z])(?:v|ver|version|rev)[-_. ]?\d+|\(\d+\))/i;

/** The name that parts share: their folder, or their stem without its numbers. */
export function familyOf(file: string): string {
  if (file.includes('/')) return file.slice(0, file.indexOf('/'));
  const stem = stemOf(file).replace(codec, '').replace(uuid, '');
  return (
    stem
      .replace(versionMark, '')
      .replace(/[-_. ]*\d+|[-.]c\d+/g, '')
      .replace(/[-_. ]+(part|chunk|shard)?(-of)?[-_. ]*$/i, '') || 'data'
  );
}

/** Whether files of one family differ by a mark, as in `fares_v2` or `fares (1)`. */
export function areVersions(inputs: readonly Input[]): boolean {
  const marks = inputs.map(({ name, settings }) =>
    name.includes('/') || settings.ownTable === false ? undefined : versionMark.exec(name)?.[0],
  );
  return new Set(marks).size > 1;
}

/** Each group is one file, or the Parquet files of one family. */
export function groupParts(inputs: readonly Input[]): Input[][] {
  const groups = new Map<unknown, Input[]>();
  for (const input of inputs) {
    const key = input.format === 'parquet' && !input.settings.ownTable ? familyOf(input.name) : input;
    groups.set(key, [...(groups.get(key) ?? []), input]);
  }
  return [...groups.values()];
}

/** The year, and the month if there is one, in a name such as `sales_2024-03`. */
export function periodInName(file: string): Map<string, string> {
  const stem = stemOf(file).replace(uuid, '');
  const period =
    /(?<!\d)(?<year>(?:19|20)\d\d)(?:[-_.]?(?<month>0[1-9]|1[0-2])(?:[-_.]?[0-3]\d)?)?(?!\d)/.exec(stem);
  const found = Object.entries(period?.groups ?? {}).filter(([, digits]) => digits !== undefined);
  return new Map(found.map(([unit, digits]) => [unit, String(Number(digits))]));
}

/** The `key=value` folders of a partitioned table, whose values are not in its files. */
export function partitionOf(file: string): Map<string, string | null> {
  const pairs = [...file.matchAll(/\/([^/=]+)=([^/]*)(?=\/)/g)];
  const unescape = (text: string): string =>
    new URLSearchParams(`v=${text.replace(/[+&]/g, encodeURIComponent)}`).get('v')!;
  return new Map(
    pairs.map(([, key, value]) => [key!, value === '__HIVE_DEFAULT_PARTITION__' ? null : unescape(value!)]),
  );
}
