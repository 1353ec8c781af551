/** The kinds of schema source, and how each is recognised. A kind's parser loads only when it is needed. */
import type { Importer } from './schema.ts';

export interface Kind {
  readonly label: string;
  readonly extension: RegExp;
  /** `head` is the start of the file's text. */
  matches(head: string, path: string): boolean;
  /** Other files of a folder that it reads, though they would not make it this kind. */
  readonly companions?: RegExp;
  readonly mostMegabytes: number;
  load(): Promise<{ read: Importer }>;
}

const otherEngine =
  /^-- (PostgreSQL database|MySQL|MariaDB) dump|^(SET|COPY|ALTER TABLE ONLY|COMMENT ON|CREATE (SEQUENCE|TYPE|SCHEMA|EXTENSION)) |\)\s*ENGINE\s*=|\bTABLE \[dbo\]/im;

/** A script for SQLite that makes rows is data, and runs as a dump. */
function isDdl(script: string): boolean {
  // A trigger's INSERT makes no row by itself.
  const head = script.replace(/\bTRIGGER\b[^;]{0,500}?\bBEGIN\b[^]{0,5000}?\bEND\s*;/gi, ';');
  const makesRows = /(^|;)[ \t]*((INSERT|REPLACE)\s+(OR\s+\w+\s+)?INTO|CREATE\s+TABLE\s+\S+\s+AS)\b/im.test(
    head,
  );
  const isForeign = otherEngine.test(head.replace(/\bUPDATE\b[^;]{0,200}?\bSET\b/gi, ''));
  return /\b(CREATE\s+(\w+\s+){0,3}|ALTER\s+)TABLE\b/i.test(head) && (isForeign || !makesRows);
}

/** In order of preference, for a folder that holds several: migrations say less than the models that they follow. */
export const kinds: readonly Kind[] = [
  {
    label: 'a dbt manifest',
    extension: /\.json$/i,
    matches: (head) => /^\s*\{[^[]{0,1000}"dbt_schema_version"\s*:\s*"[^"]*\/(manifest|catalog)\//.test(head),
    mostMegabytes: 200,
    load: () => import('./dbt/manifest.ts'),
  },
  {
    label: 'a dbt project',
    extension: /\.ya?ml$/i,
    matches: (head, path) =>
      !/dbt_project\.ya?ml$/.test(path) &&
      /^(models|sources|seeds|snapshots|semantic_models|metrics):\s*(#.*\s*)*- /m.test(head),
    companions: /(?<!readme)\.md$/i,
    mostMegabytes: 5,
    load: () => import('./dbt/yaml.ts'),
  },
  {
    label: 'LookML',
    extension: /(?<!\.dashboard)\.(lkml|lookml)$/i,
    matches: () => true,
    mostMegabytes: 2,
    load: () => import('./lookml/lookml.ts'),
  },
  {
    label: 'a Prisma schema',
    extension: /\.prisma$/i,
    matches: () => true,
    mostMegabytes: 2,
    load: () => import('./prisma.ts'),
  },
  {
    label: 'a Boyce snapshot',
    extension: /\.json$/i,
    matches: (head) =>
      /^\s*\{/.test(head) &&
      /"entities"\s*:\s*\{/.test(head) &&
      /"(snapshot_id|source_system)"|"entity:/.test(head),
    mostMegabytes: 200,
    load: () => import('./boyce.ts'),
  },
  {
    label: 'Django models',
    extension: /\.py$/i,
    matches: (head, path) =>
      /^from django\.(contrib\.gis\.)?db\b.*\bmodels\b|\bmodels\.Model\b/m.test(head) &&
      /^\s*class /m.test(head) &&
      !/(^|\/)migrations\//.test(path),
    companions: /(^|\/)models(\.py|\/\w+\.py)$/,
    mostMegabytes: 2,
    load: () => import('./python/django.ts'),
  },
  {
    label: 'SQLAlchemy models',
    extension: /\.py$/i,
    matches: (head) =>
      /\b(Column|mapped_column)\(|__tablename__/.test(head) &&
      /sqlalchemy|\bdb\.Model\b|__tablename__/.test(head) &&
      !/\balembic\b.*\bop\b/.test(head),
    companions: /(^|\/)(enums\.py|models(\.py|\/\w+\.py))$/,
    mostMegabytes: 2,
    load: () => import('./python/sqlalchemy.ts'),
  },
  {
    label: 'SQL DDL',
    extension: /\.(sql|ddl|dump)$/i,
    matches: isDdl,
    companions: /migration.*\.sql$/i,
    mostMegabytes: 50,
    load: () => import('./sql/ddl.ts'),
  },
];

/** Whether a file in a folder is worth reading to find out. */
export function isCandidate(path: string): boolean {
  const isStrayJson = /\.json$/i.test(path) && !/(manifest|catalog|snapshot)[^/]*$|snapshots\//i.test(path);
  const isBuilt = /(^|\/)target\/(?!(manifest|catalog)\.json$)/.test(path);
  const isKnown = kinds.some(({ extension, companions }) => extension.test(path) || companions?.test(path));
  return isKnown && !isStrayJson && !isBuilt && !path.split('/').slice(1).some(isForeignFolder);
}

/** Hidden folders, tests and installed packages hold models that are not the project's. */
export function isForeignFolder(name: string): boolean {
  return /^(\..+|__MACOSX|__pycache__|node_modules|site-packages|venv|dbt_packages|dbt_modules|tests?)$/.test(
    name,
  );
}
