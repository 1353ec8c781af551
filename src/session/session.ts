/** What one tab has open: the data, the built-in planner's network and the model. Services share it. */
import type { OpenDatabase } from '../databases/open.ts';
import type { AskOptions } from '../engine/ask.ts';
import type { Catalog } from '../engine/catalog/catalog.ts';
import { openDataset } from '../engine/open.ts';
import { createContext, type Context } from '../engine/context.ts';
import { createDataset, type Dataset } from '../engine/dataset.ts';
import type { Database, Finding, Network } from '../engine/ports.ts';
import { logStatements } from './audit.ts';
import { HeldResults } from './results/held.ts';

export type Planners = Omit<AskOptions, 'network' | 'onProvisional'>;

/** The part of a session that the page draws. */
export interface SessionView {
  readonly catalog: Catalog | null;
  readonly dialect: Database['dialect'] | null;
  readonly findings: readonly Finding[];
  readonly modelName: string | null;
}

export type SessionChange = 'dataset' | 'catalog' | 'planners';

export class Session {
  readonly results = new HeldResults();
  #dataset: Dataset | null = null;
  /** Of each database that the session logs, the files behind it. */
  readonly #files = new WeakMap<Database, OpenDatabase>();
  #planners: Planners = {};
  #network: Promise<Network> | undefined;
  readonly #loadNetwork: () => Promise<Network>;
  readonly #watchers = new Set<(change: SessionChange) => void>();

  constructor(loadNetwork: () => Promise<Network>) {
    this.#loadNetwork = loadNetwork;
  }

  get isOpen(): boolean {
    return this.#dataset !== null;
  }

  get dataset(): Dataset {
    if (!this.#dataset) throw new Error('No data is open. Open a file first.');
    return this.#dataset;
  }

  /** None where only a schema is open. */
  get files(): OpenDatabase | undefined {
    return this.#dataset ? this.#files.get(this.#dataset.database) : undefined;
  }

  get planners(): Planners {
    return this.#planners;
  }

  get view(): SessionView {
    return {
      catalog: this.#dataset?.catalog ?? null,
      dialect: this.#dataset?.database.dialect ?? null,
      findings: this.#dataset?.findings ?? [],
      modelName: this.#planners.model?.name ?? null,
    };
  }

  /** Makes `database` the open data. If its catalog cannot be read, what was open stays open. */
  async open(
    database: OpenDatabase,
    describe = async (read: Dataset): Promise<Dataset> => read,
  ): Promise<void> {
    const logged = logStatements(this, database);
    this.#files.set(logged, database);
    let dataset: Dataset;
    try {
      dataset = await describe(await openDataset(logged));
    } catch (error) {
      if (database !== this.#dataset?.database) await database.close();
      throw error;
    }
    await this.setDataset(dataset);
  }

  /** Closes the database that was open, unless `dataset` still uses it. */
  async setDataset(dataset: Dataset | null): Promise<void> {
    const previous = this.#dataset?.database;
    this.#dataset = dataset;
    this.#announce('dataset');
    if (previous !== dataset?.database) await previous?.close();
  }

  replaceCatalog(catalog: Catalog): void {
    const { database, findings } = this.dataset;
    this.#dataset = createDataset(database, catalog, findings);
    this.#announce('catalog');
  }

  /** Changes the given planners and keeps the rest; `undefined` removes one. */
  setPlanners(planners: Planners): void {
    this.#planners = { ...this.#planners, ...planners };
    this.#announce('planners');
  }

  /** A fresh context, with its own trace, for one question. */
  context(options?: Partial<Context>): Context {
    return createContext(this.dataset, options);
  }

  /** Loads the network once. A failed download is tried again by the next caller. */
  network(): Promise<Network> {
    this.#network ??= this.#loadNetwork().catch((error: unknown) => {
      this.#network = undefined;
      throw error;
    });
    return this.#network;
  }

  watch(watcher: (change: SessionChange) => void): void {
    this.#watchers.add(watcher);
  }

  #announce(change: SessionChange): void {
    for (const watcher of this.#watchers) watcher(change);
  }
}
