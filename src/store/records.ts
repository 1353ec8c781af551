/** Versioned, zod-checked collections in IndexedDB. A record that cannot be read is reported, and never overwritten. */
import { createStore, del, entries, get, update, type UseStore } from 'idb-keyval';
import { z } from 'zod';

export interface CollectionSpec<Value> {
  readonly name: string;
  /** The format version that this code writes, from 1. */
  readonly version: number;
  readonly schema: z.ZodType<Value>;
  /** `migrations[n]` turns a value of version n into one of version n + 1. */
  readonly migrations?: Readonly<Record<number, (old: unknown) => unknown>>;
}

export interface Collection<Value> {
  /** Undefined when there is no such record. Throws a `StoreError` when it cannot be read. */
  get(key: string): Promise<Value | undefined>;
  put(key: string, value: Value): Promise<void>;
  /** Reads, changes and writes in one transaction, so that two tabs lose none of each other's changes. */
  update(key: string, change: (current: Value | undefined) => Value): Promise<Value>;
  /** The one way to be rid of an unreadable record. */
  remove(key: string): Promise<void>;
  list(): Promise<{
    readonly records: readonly { readonly key: string; readonly value: Value }[];
    readonly unreadable: readonly { readonly key: string; readonly reason: string }[];
  }>;
  /** Calls back after a change, made here or in any other tab or worker. Returns a function that stops it. */
  watch(listener: (key: string) => void): () => void;
}

export class StoreError extends Error {
  override readonly name = 'StoreError';
  readonly kind: 'unreadable' | 'full' | 'unavailable';

  constructor(kind: StoreError['kind'], message: string) {
    super(message);
    this.kind = kind;
  }
}

const envelope = z.object({ version: z.int().positive(), value: z.unknown() });

function decode<Value>(spec: CollectionSpec<Value>, key: string, stored: unknown): Value {
  const unreadable = (cause: string): StoreError =>
    new StoreError('unreadable', `The saved record "${key}" in ${spec.name} ${cause}. It was left as it is.`);
  const parsed = envelope.safeParse(stored);
  if (!parsed.success) throw unreadable('has no format version');
  if (parsed.data.version > spec.version) throw unreadable('is from a newer AskTab: reload to update');
  let value = parsed.data.value;
  for (let version = parsed.data.version; version < spec.version; version++) {
    const migrate = spec.migrations?.[version];
    if (!migrate) throw unreadable(`is in format ${version}, which is no longer read`);
    try {
      value = migrate(value);
    } catch {
      throw unreadable(`could not be converted from format ${version}`);
    }
  }
  const checked = spec.schema.safeParse(value);
  if (!checked.success) throw unreadable(`is damaged (${checked.error.issues[0]?.message})`);
  return checked.data;
}

function explainFailure(error: unknown): unknown {
  // WebKit fails a transaction before it has set its error.
  if (error === null) return new StoreError('unavailable', "The browser's storage refused to save this.");
  if (!(error instanceof DOMException)) return error;
  if (error.name === 'QuotaExceededError') {
    const wayOn = 'Forget a workspace or a model that you no longer need, or free some disk space.';
    return new StoreError('full', `The browser's storage is full, so this was not saved. ${wayOn}`);
  }
  return new StoreError(
    'unavailable',
    `The browser's storage cannot be used (${error.message || error.name}).`,
  );
}

export function defineCollection<Value>(spec: CollectionSpec<Value>): Collection<Value> {
  // idb-keyval allows one store in a database.
  const databaseName = `asktab-${spec.name}`;
  let store: UseStore | undefined;

  async function use<Result>(work: (store: UseStore) => Promise<Result>): Promise<Result> {
    try {
      return await work((store ??= createStore(databaseName, 'records')));
    } catch (error) {
      throw explainFailure(error);
    }
  }

  function announce(key: string): void {
    const channel = new BroadcastChannel(databaseName);
    channel.postMessage(key);
    channel.close();
  }

  async function change(key: string, next: (current: Value | undefined) => Value): Promise<Value> {
    let value!: Value;
    const rewrite = (stored: unknown): z.infer<typeof envelope> => {
      value = spec.schema.parse(next(stored === undefined ? undefined : decode(spec, key, stored)));
      return { version: spec.version, value };
    };
    await use((store) => update(key, rewrite, store));
    announce(key);
    return value;
  }

  return {
    async get(key) {
      const stored = await use((store) => get<unknown>(key, store));
      return stored === undefined ? undefined : decode(spec, key, stored);
    },
    async put(key, value) {
      await change(key, () => value);
    },
    update: change,
    async remove(key) {
      await use((store) => del(key, store));
      announce(key);
    },
    async list() {
      const records: { key: string; value: Value }[] = [];
      const unreadable: { key: string; reason: string }[] = [];
      for (const [key, stored] of await use((store) => entries<string, unknown>(store))) {
        try {
          records.push({ key, value: decode(spec, key, stored) });
        } catch (error) {
          if (!(error instanceof StoreError)) throw error;
          unreadable.push({ key, reason: error.message });
        }
      }
      return { records, unreadable };
    },
    watch(listener) {
      const channel = new BroadcastChannel(databaseName);
      channel.onmessage = (event: MessageEvent<string>) => listener(event.data);
      return () => channel.close();
    },
  };
}
